package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.ScreenAdapter;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.check.SyncTest;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** State that a system keeps where it is hard to see is kept, refused or reported, and never lost in silence. */
public class HiddenStateTest {
    private final Saves saves = Saves.builder("hidden").build();

    private static World world(History history, BaseSystem system) {
        return new World(
                new WorldConfigurationBuilder().with(system).with(history).build());
    }

    private static World world(BaseSystem system) {
        return world(new History(), system);
    }

    private static Timeline play(World world, int ticks) {
        Timeline timeline = world.getSystem(Timeline.class);
        for (int i = 0; i < ticks; i++) {
            world.process();
            timeline.record();
        }
        return timeline;
    }

    private void copy(World from, World to) {
        assertThat(saves.problems(from)).isEmpty();
        assertThat(saves.read(saves.capture(from).toBytes()).restore(to).notes())
                .isEmpty();
    }

    abstract static class Idle extends BaseSystem {
        @Override
        protected void processSystem() {}
    }

    static final class Tickets extends Idle {
        final IntSupplier numbers;
        final IntSupplier luck;
        final Supplier<Object> folders;
        int drawn;

        Tickets(IntSupplier luck) {
            int[] last = {0};
            List<Object> unsavable = new ArrayList<>(List.of(new File("a"), new Object() {}));
            numbers = () -> ++last[0];
            folders = () -> unsavable.get(0);
            this.luck = luck;
        }

        @Override
        protected void processSystem() {
            drawn += numbers.getAsInt() + luck.getAsInt();
        }
    }

    @Test
    void whatOnlyALambdaHoldsRewindsAndSaves() {
        Tickets tickets = new Tickets(new Random(1)::nextInt);
        Tickets loaded = new Tickets(new Random(2)::nextInt);
        World world = world(tickets);
        int fourth = new Random(1).ints(4).toArray()[3];

        play(world, 9).seek(3);
        copy(world, world(loaded));

        for (Tickets it : List.of(tickets, loaded)) {
            assertThat(it.numbers.getAsInt()).isEqualTo(4);
            assertThat(it.luck.getAsInt()).isEqualTo(fourth);
        }
    }

    static final class Closed extends Idle {
        final SplittableRandom deck = new SplittableRandom(1);
        final StringTokenizer script = new StringTokenizer("a b");
        final LongAdder hits = new LongAdder();
        final Calendar date = Calendar.getInstance();
        Iterator<Integer> waves = new ArrayList<>(List.of(1, 2)).iterator();
        Map<String, Integer> later;
    }

    @Test
    void whatCannotBeCopiedIsNoProblemUntilItChanges() {
        Map<String, Consumer<Closed>> changes = Map.of(
                "deck", it -> it.deck.nextInt(),
                "script", it -> it.script.nextToken(),
                "hits", it -> it.hits.increment(),
                "date", it -> it.date.add(Calendar.MINUTE, 1),
                "waves", it -> it.waves.next());
        changes.forEach((field, change) -> {
            Closed recorded = new Closed();
            World world = world(recorded);
            play(world, 3).seek(1);
            copy(world, world(new Closed()));
            change.accept(recorded);
            assertThatThrownBy(() -> play(world, 1)).hasMessageStartingWith("Closed." + field + " is a");

            Closed unrecorded = new Closed();
            World other = world(unrecorded);
            other.process();
            change.accept(unrecorded);
            assertThat(saves.problems(other)).containsOnlyKeys("Closed." + field);
        });
    }

    @Test
    void anIteratorThatIsUsedUpAndDroppedInOneTickIsRefused() {
        Closed closed = new Closed();
        World world = world(closed);
        play(world, 1);
        closed.waves.forEachRemaining(wave -> {});
        closed.waves = null;

        assertThatThrownBy(() -> play(world, 1)).hasMessageStartingWith("Closed.waves is a");
    }

    @Test
    void aClosedCollectionThatIsMadeInPlayIsNotLeftOutOfASave() {
        Closed closed = new Closed();
        World world = world(closed);
        world.process();
        closed.later = new ConcurrentHashMap<>(Map.of("gold", 5));

        assertThat(saves.problems(world)).containsOnlyKeys("Closed.later");
    }

    static final class Atlas extends Idle {
        final int[] heights = new int[1 << 20];
        int ticks;

        @Override
        protected void processSystem() {
            ticks++;
        }
    }

    @Test
    void aTableThatNeverChangesNeedNotFitTheBudget() {
        for (History.Builder history :
                List.of(History.builder(), History.builder().runAgain(2))) {
            Atlas atlas = new Atlas();
            World world = world(history.maxBytes(1 << 20).build(), atlas);
            Timeline timeline = play(world, 4);
            timeline.seek(2);
            copy(world, world(new Atlas()));
            assertThat(atlas.ticks).isEqualTo(2);
            assertThat(timeline.bytes()).isLessThan(1 << 20);

            atlas.heights[5]++;
            assertThatThrownBy(() -> play(world, 1)).hasMessageContainingAll("Atlas.heights", "maxBytes");
        }
    }

    static final class Screen extends ScreenAdapter {
        int score;
        int frames;
    }

    static final class Note {}

    static final class Scoring extends Idle {
        final Screen screen = new Screen();
        final ByteBuffer tiles = ByteBuffer.allocate(4);
        transient Object note;

        @Override
        protected void processSystem() {
            screen.score++;
        }
    }

    @Test
    void problemsListsWhatASaveOrAReplayWouldLack() {
        Scoring scoring = new Scoring();
        World world = world(scoring);
        play(world, 1);
        scoring.screen.frames++;
        play(world, 1);
        assertThat(saves.problems(world)).containsOnlyKeys("Screen.score");

        world.getSystem(Simulation.class).state().track("screen", scoring.screen, "score");
        assertThat(saves.problems(world)).isEmpty();

        scoring.tiles.put(0, (byte) 1);
        scoring.note = new Note();
        assertThat(saves.problems(world)).containsOnlyKeys("Scoring.tiles", "Scoring.note");
    }

    static final class Driver {
        record Past(Timeline timeline) {}

        World world;
        Past past;
        int frames;
    }

    static final class Factory {
        World world;
        Driver driver;
        int made;
    }

    static final class Driven extends Idle {
        final Factory factory = new Factory();
        Driver driver;
    }

    @Test
    void theGamesDriverIsLeftAloneButAHelperThatHoldsItIsNot() {
        Driven driven = new Driven();
        Driver driver = new Driver();
        driver.world = world(driven);
        driven.driver = driver;
        driven.factory.driver = driver;
        Timeline timeline = play(driver.world, 1);
        driver.frames++;
        driven.factory.made++;
        play(driver.world, 1);

        timeline.seek(1);

        assertThat(driver.frames).isOne();
        assertThat(driven.factory.made).isZero();
    }

    public static class Car extends Component {
        int distance;
    }

    static final class Driving extends Idle {
        int speed = 1;
        int drawn;
        Car car;

        @Override
        protected void initialize() {
            car = world.getMapper(Car.class).create(world.create());
        }

        @Override
        protected void processSystem() {
            car.distance += speed;
        }
    }

    @Test
    void runningAgainRepeatsAWriteToASystemBetweenTicks() {
        Driving driving = new Driving();
        World world = world(History.builder().runAgain(4).build(), driving);
        play(world, 5);
        driving.speed = 10;
        Timeline timeline = play(world, 5);

        for (int tick : new int[] {7, 2, 10, 5, 6}) {
            timeline.seek(tick);
            assertThat(driving.speed).isEqualTo(tick > 5 ? 10 : 1);
            assertThat(driving.car.distance).isEqualTo(tick > 5 ? 10 * tick - 45 : tick);
        }
        timeline.seek(4);
        play(world, 6).seek(7);
        assertThat(driving.car.distance).isEqualTo(7);
    }

    record Push() implements Edit {
        @Override
        public void apply(World world) {
            world.getSystem(Driving.class).car.distance += 100;
        }
    }

    @Test
    void suchWritesByDrawingStandInNothingsWay(@TempDir Path folder) {
        Driving driving = new Driving();
        World world = world(History.builder().runAgain(4).build(), driving);
        Timeline timeline = play(world, 1);
        Path file = folder.resolve("drawn.replay");
        try (ReplayRecorder recorder =
                ReplayRecorder.of(saves, world).checkEvery(1).start(file)) {
            for (int i = 0; i < 12; i++) {
                driving.drawn++;
                if (i == 8) {
                    world.getSystem(Simulation.class).input().apply(new Push());
                    driving.drawn++;
                }
                play(world, 1);
            }
            assertThat(SyncTest.runExactly(world, 10)).isEmpty();
            driving.drawn++;
            assertThat(timeline.rollback(6, 0, new Push())).isTrue();
            assertThat(recorder.failure()).isEmpty();
        }
        assertThat(driving.car.distance).isEqualTo(213);
        timeline.seek(7);
        assertThat(driving.car.distance).isEqualTo(107);

        Driving replayed = new Driving();
        Replay replay = Replay.read(saves, file);
        replay.load(world(replayed));
        assertThat(replay.play()).isTrue();
        assertThat(replayed.car.distance).isEqualTo(213);
    }
}
