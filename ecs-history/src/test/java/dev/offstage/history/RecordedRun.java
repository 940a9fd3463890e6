package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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

    /** By name: the copies as they were when a point was marked, when it was undone, and when a branch was left. */
    private final Map<String, TreeMap<Long, String>> marked = new HashMap<>();

    private final Map<String, TreeMap<Long, String>> undone = new HashMap<>();
    private final Map<String, TreeMap<Long, String>> left = new HashMap<>();
    private String branch = "main";
    private int names;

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
        String text = subject.describe();
        String expected = copies.get(timeline.tick());
        if (text.equals(expected)) {
            return;
        }
        // Line by line, for a message that can be read.
        Iterator<String> actual = text.lines().iterator();
        expected.lines().forEach(line -> assertThat(actual.next()).isEqualTo(line));
        assertThat(actual).isExhausted();
    }

    /** One random use of the timeline, after which the world has to be as it was recorded. */
    void mixOnce(Random random) {
        switch (random.nextInt(12)) {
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
            case 7 -> editUndoably(random);
            case 8 -> undoAndRedo(random);
            case 9 -> branchOrSwitch(random);
            case 10 ->
                timeline.lookAhead(random.nextInt(4), () -> {
                    subject.act(random);
                    process();
                    timeline.record();
                    return null;
                });
            default -> assertQueriesAgree(anyKept(random));
        }
        assertExact();
        assertThat(timeline.newest()).isEqualTo(copies.lastKey());
    }

    private void editUndoably(Random random) {
        for (int i = random.nextInt(3); i >= 0; i--) {
            String name = "edit " + names++;
            marked.put(name, new TreeMap<>(copies.headMap(timeline.tick(), true)));
            timeline.undoable(name, () -> subject.act(random));
            record();
        }
    }

    private void undoAndRedo(Random random) {
        for (int i = random.nextInt(4); i > 0; i--) {
            UndoPoint point = timeline.undoPoints().stream()
                    .filter(it -> it.tick() <= timeline.tick())
                    .reduce((earlier, later) -> later)
                    .orElse(null);
            assertThat(timeline.undo()).isEqualTo(point != null);
            if (point != null) {
                undone.put(point.name(), new TreeMap<>(copies));
                expect(marked.get(point.name()), point.tick());
            }
        }
        for (int i = random.nextInt(3); i > 0 && !timeline.redoPoints().isEmpty(); i--) {
            UndoPoint point = timeline.redoPoints().get(0);
            assertThat(timeline.redo()).isTrue();
            expect(undone.get(point.name()), Math.max(point.tick(), timeline.oldest()));
        }
    }

    private void branchOrSwitch(Random random) {
        List<Branch> branches = timeline.branches();
        if (branches.size() > 3) {
            timeline.drop(branches.get(random.nextInt(branches.size())));
        } else if (!branches.isEmpty() && random.nextBoolean()) {
            Branch other = branches.get(random.nextInt(branches.size()));
            left.put(branch, new TreeMap<>(copies));
            timeline.switchTo(other);
            branch = other.name();
            expect(left.get(branch), other.newest());
        } else if (timeline.oldest() < timeline.newest()) {
            timeline.seek(Math.max(timeline.oldest(), timeline.newest() - 1 - random.nextInt(20)));
            left.put("branch " + names, new TreeMap<>(copies));
            timeline.keepFuture("branch " + names++);
            subject.act(random);
            record();
            tick(random.nextInt(5));
        }
    }

    private void expect(Map<Long, String> line, long tick) {
        copies.clear();
        copies.putAll(line);
        assertThat(timeline.tick()).isEqualTo(tick);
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
