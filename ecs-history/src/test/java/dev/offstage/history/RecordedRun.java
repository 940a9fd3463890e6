package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;

/** A recorded run, with what each tick looked like. */
final class RecordedRun {
    /** A game that plays by itself, as a function of its own state. */
    interface Subject {
        Game game();

        /** One random operation, in a tick or between two. */
        void act(Random dice);

        /** A deep copy as text, written without the state model: a line for the world, then one for each entity. */
        String describe();

        /** The types that an entity's line has, in order, each after a bar. */
        List<Class<? extends Component>> types();
    }

    final Subject subject;
    final Timeline timeline;
    final TreeMap<Long, String> copies = new TreeMap<>();

    RecordedRun(Subject subject) {
        this.subject = subject;
        timeline = subject.game().timeline;
        record();
    }

    void record() {
        timeline.record();
        copies.tailMap(timeline.tick()).clear();
        copies.put(timeline.tick(), subject.describe());
    }

    void process() {
        subject.game().world.setDelta(1f / (30 + timeline.tick() % 7));
        subject.game().world.process();
    }

    void tick(int times) {
        for (int i = 0; i < times; i++) {
            process();
            record();
        }
    }

    long anyKept(Random random) {
        return timeline.oldest() + random.nextInt((int) (timeline.newest() - timeline.oldest() + 1));
    }

    void assertExact() {
        Iterator<String> actual = subject.describe().lines().iterator();
        copies.get(timeline.tick())
                .lines()
                .forEach(line -> assertThat(actual.next()).isEqualTo(line));
        assertThat(actual).isExhausted();
    }

    /** One random use of the timeline, after which the world has to be as it was recorded. */
    void mixOnce(Random random) {
        switch (random.nextInt(8)) {
            case 0, 1 -> {
                timeline.seek(timeline.newest());
                tick(random.nextInt(40));
            }
            case 2 -> timeline.seek(anyKept(random));
            case 3 -> {
                for (int i = random.nextInt(10), way = random.nextInt(7) - 3; i > 0 && timeline.step(way); i--) {
                    assertExact();
                }
            }
            case 4 -> { // an edit, recorded in place of its tick
                timeline.seek(
                        Math.max(timeline.oldest(), timeline.newest() - (long) random.nextInt(3) * random.nextInt(15)));
                subject.act(random);
                record();
            }
            case 5 -> { // changes that are never recorded
                subject.act(random);
                process();
                subject.act(random);
                timeline.seek(anyKept(random));
            }
            case 6 -> {
                timeline.seek(random.nextInt(6) == 0 ? anyKept(random) : timeline.newest());
                tick(3);
            }
            default -> assertQueriesAgree(anyKept(random));
        }
        assertExact();
    }

    private void assertQueriesAgree(long tick) {
        for (String line : copies.get(tick).lines().skip(1).limit(30).toList()) {
            String[] parts = line.split(" \\| ", -1);
            int entity = Integer.parseInt(line.split(" ", 2)[0]);
            long owner = subject.game().simulation.stableId(entity);
            boolean same = owner == 0 || line.contains("#" + owner + " ");
            for (int i = 0; i < subject.types().size(); i++) {
                assertThat(String.valueOf(
                                timeline.valueAt(entity, subject.types().get(i), tick)))
                        .isEqualTo(same ? parts[i + 1] : "null");
            }
        }
    }
}
