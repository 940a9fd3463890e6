package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.IntArray;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.check.SyncTest;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a game does to undeclared state between ticks: draws for its particles, and writes from its key handlers. */
public class BetweenTicksTest {
    private final Saves saves = Saves.builder("game").build();

    @TempDir
    Path folder;

    public static class Trail extends Component {
        long hash;
    }

    enum Gait {
        WALK,
        RUN
    }

    static final class Order {
        int size;

        @Override
        public String toString() {
            return "order " + size;
        }
    }

    /** All that it holds, and a draw, go into a component on every tick. */
    static final class Steering extends BaseSystem {
        final Vector2 aim = new Vector2();
        final boolean[] keys = new boolean[4];
        final IntArray clicks = new IntArray();
        final Map<String, Integer> counts = new HashMap<>();
        final List<Order> orders = new ArrayList<>();
        Gait gait = Gait.WALK;
        String name = "";
        int boost;
        int hero;

        @Override
        protected void initialize() {
            hero = world.create();
            world.getMapper(Trail.class).create(hero);
        }

        @Override
        protected void processSystem() {
            Trail trail = world.getMapper(Trail.class).get(hero);
            String all = aim + Arrays.toString(keys) + clicks + counts + orders + gait + name + boost;
            trail.hash = 31 * trail.hash + all.hashCode() + MathUtils.random(1000);
        }
    }

    record Roll() implements Edit {
        @Override
        public void apply(World world) {
            world.getMapper(Trail.class).get(world.getSystem(Steering.class).hero).hash += MathUtils.random(1000);
        }
    }

    private static World world(boolean runAgain, BaseSystem system) {
        History history = runAgain ? History.builder().runAgain().build() : new History();
        World world = new World(
                new WorldConfigurationBuilder().with(history).with(system).build());
        world.getSystem(Timeline.class).record();
        return world;
    }

    private static void play(World world, int ticks, IntConsumer beforeEach) {
        for (int i = 0; i < ticks; i++) {
            beforeEach.accept(i);
            world.process();
            world.getSystem(Timeline.class).record();
        }
    }

    private static long digest(World world) {
        return world.getSystem(Simulation.class).digest();
    }

    private void assertReplays(Path file, World played) {
        World again = world(false, new Steering());
        Replay replay = Replay.read(saves, file);
        replay.load(again);
        replay.play();

        assertThat(replay.divergence()).isEmpty();
        assertThat(digest(again)).isEqualTo(digest(played));
    }

    @Test
    void aSeekRepeatsTicksThatDrawAfterParticlesHave() {
        World world = world(true, new Steering());
        List<Long> digests = new ArrayList<>();
        play(world, 30, i -> {
            digests.add(digest(world));
            MathUtils.random();
            if (i == 15) {
                world.getSystem(Simulation.class).input().apply(new Roll());
            }
        });

        for (int tick : new int[] {20, 3, 29}) {
            world.getSystem(Timeline.class).seek(tick);
            assertThat(digest(world)).isEqualTo(digests.get(tick));
        }
    }

    @Test
    void theSyncTestStillFindsThoseDrawsBecauseAnotherPeerLacksThem() {
        World world = world(false, new Steering());
        play(world, 10, i -> MathUtils.random());

        assertThat(SyncTest.run(world, 10)).isPresent();
    }

    @Test
    void aRollbackThatThoseDrawsStopNamesThem() {
        World world = world(false, new Steering());
        play(world, 8, i -> MathUtils.random());

        assertThatThrownBy(() -> world.getSystem(Timeline.class).rollback(2, 0, new Roll()))
                .hasMessageContainingAll("MathUtils.random", "a generator of its own");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplayHasEveryWriteAndDraw(boolean runAgain) {
        Steering steering = new Steering();
        World world = world(runAgain, steering);
        Timeline timeline = world.getSystem(Timeline.class);
        Path file = folder.resolve("game.replay");
        IntConsumer keyHandler = i -> {
            MathUtils.random();
            switch (i % 12) {
                case 0 -> steering.boost += 100;
                case 1 -> steering.aim.add(1, 2);
                case 2 -> steering.keys[i / 12] ^= true;
                case 3 -> steering.clicks.add(i);
                case 4 -> steering.counts.merge("k" + i, 1, Integer::sum);
                case 5 -> steering.gait = steering.gait == Gait.RUN ? Gait.WALK : Gait.RUN;
                case 6 -> steering.name += "x";
                case 7 -> steering.orders.addAll(List.of(new Order(), new Order()));
                case 8 -> {
                    steering.orders.get(1).size++;
                    steering.orders.remove(0);
                }
                case 9 -> {
                    steering.boost--;
                    world.getSystem(Simulation.class).input().apply(new Roll());
                }
                case 10 -> {
                    steering.boost++;
                    timeline.lookAhead(2, () -> 0);
                }
                default -> {}
            }
        };

        try (ReplayRecorder recorder =
                ReplayRecorder.of(saves, world).checkEvery(1).start(file)) {
            play(world, 28, keyHandler);
            timeline.seek(25);
            play(world, 24, keyHandler);
            timeline.seek(32); // after which an order came
            play(world, 7, keyHandler);
        }

        assertReplays(file, world);
    }

    @Test
    void soHasOneThatGoesOnFromARecordWithAWriteInIt() {
        Steering steering = new Steering();
        World world = world(false, steering);
        Path file = folder.resolve("game.replay");

        try (ReplayRecorder recorder = ReplayRecorder.of(saves, world).start(file)) {
            for (int i = 0; i < 5; i++) {
                world.process();
                steering.boost++;
                world.getSystem(Timeline.class).record();
            }
            world.getSystem(Timeline.class).seek(3);
            play(world, 3, i -> {});
        }

        assertReplays(file, world);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soHasOneThatIsMadeAfterwards(boolean runAgain) {
        Steering steering = new Steering();
        World world = world(runAgain, steering);
        Path file = folder.resolve("game.replay");
        play(world, 60, i -> {
            MathUtils.random();
            steering.boost += i == 13 ? 1 : 0;
            world.getMapper(Trail.class).get(steering.hero).hash += i == 41 ? 1 : 0;
        });

        ReplayRecorder.of(saves, world).fromOldest().start(file).close();

        assertReplays(file, world);
    }

    @Test
    void aWriteOnEveryTickTakesAFewBytes() throws IOException {
        Steering steering = new Steering();
        World world = world(false, steering);
        Path file = folder.resolve("game.replay");

        try (ReplayRecorder recorder = ReplayRecorder.of(saves, world).start(file)) {
            play(world, 300, i -> steering.aim.x = i);
        }

        assertReplays(file, world);
        assertThat(Files.size(file)).isLessThan(2_000 + 300 * 16);
    }

    @Test
    void aFieldThatDrawingFillsOnEveryTickStopsTakingSaves() throws IOException {
        Scoring scoring = new Scoring();
        World world = world(false, scoring);
        Path file = folder.resolve("game.replay");

        try (ReplayRecorder recorder = ReplayRecorder.of(saves, world).start(file)) {
            play(world, 20, i -> scoring.hovered = new Order());
            long size = Files.size(file);
            play(world, 40, i -> scoring.hovered = new Order());

            assertThat(Files.size(file)).isLessThan(size + 200);
        }
    }

    static final class Scoring extends BaseSystem {
        int score;
        int volume;
        long lastNanos;
        Order hovered;

        @Override
        protected void processSystem() {
            lastNanos = System.nanoTime();
        }
    }

    record Score(int points) implements Edit {
        @Override
        public void apply(World world) {
            world.getSystem(Scoring.class).score += points;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRollbackKeepsAWriteThatTheCorrectionDoesNotTouch(boolean runAgain) {
        Scoring scoring = new Scoring();
        World world = world(runAgain, scoring);
        Timeline timeline = world.getSystem(Timeline.class);
        play(world, 8, i -> scoring.volume += i == 5 ? 100 : 0);

        timeline.rollback(4, 0, new Score(1));
        play(world, 2, i -> {});
        scoring.volume++;
        timeline.rollback(2, 0, new Score(10));
        play(world, 2, i -> {});
        timeline.seek(1);
        timeline.seek(11);

        assertThat(scoring.score).isEqualTo(11);
        assertThat(scoring.volume).isEqualTo(101);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRollbackThatWouldLoseAWriteIsRefused(boolean runAgain) {
        Scoring scoring = new Scoring();
        World world = world(runAgain, scoring);
        play(world, 8, i -> scoring.score += i == 5 ? 100 : 0);

        assertThatThrownBy(() -> world.getSystem(Timeline.class).rollback(4, 0, new Score(1)))
                .hasMessageContainingAll("Scoring.score", "simulation.input()");

        assertThat(scoring.score).isEqualTo(100);
        assertThat(world.getSystem(Simulation.class).tick()).isEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void soIsOneAcrossAWriteThatHasHadAnEffect(boolean runAgain) {
        Steering steering = new Steering();
        World world = world(runAgain, steering);
        play(world, 8, i -> steering.boost = i == 5 ? 1 : 0);
        long digest = digest(world);

        assertThatThrownBy(() -> world.getSystem(Timeline.class).rollback(2, 0, new Roll()))
                .hasMessageContainingAll("not input", "Trail.hash");

        assertThat(digest(world)).isEqualTo(digest);
    }
}
