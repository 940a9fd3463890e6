package dev.offstage.fidelity.equivalence;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.ArtemisPlugin;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Capture;
import dev.offstage.history.save.Saves;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/**
 * Restores of the pinball game, judged by running on. Straight after a restore the digest is equal however wrong the
 * derived state is, so each of these compares every later tick with a game that has no history.
 */
class RecoveryTest {
    private static final int BEFORE = 240;
    private static final int AFTER = 160;
    private static final List<String> HOOKS =
            List.of("motion", "attach", "release", "arrival", "collision", "level", "alarm");
    private static final List<Level> LEVELS = List.of(Level.ABSTRACT, Level.ABSTRACT, Level.PHYSICS, Level.REAL);
    private static final Saves SAVES =
            Saves.builder("pinball").allow(Layout.class).build();

    private static final class Bug extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** A game whose player's moves follow from the tick, so that it can be played again from anywhere. */
    private static final class Game {
        final World world;
        final Pinball pinball;
        final Timeline timeline;
        final Rooms rooms;
        final int seed;

        Game(int seed) {
            this(seed, new History());
        }

        Game(int seed, ArtemisPlugin... plugins) {
            this.seed = seed;
            world = Pinball.build(seed, plugins);
            pinball = world.getSystem(Pinball.class);
            timeline = world.getSystem(Timeline.class);
            rooms = world.getSystem(Rooms.class);
            record();
        }

        void record() {
            if (timeline != null) {
                timeline.record();
            }
        }

        long tick() {
            return world.getSystem(Simulation.class).tick();
        }

        void playTo(long tick) {
            while (tick() < tick) {
                Random player = new Random(new Random(seed + 7919 * tick()).nextLong());
                if (player.nextInt(6) == 0) {
                    rooms.pin(rooms.all()[player.nextInt(4)], LEVELS.get(player.nextInt(LEVELS.size())));
                }
                if (player.nextInt(20) == 0) {
                    pinball.move(player.nextInt(Pinball.MOVES.size()), player.nextInt(4), player.nextInt(6));
                }
                world.process();
                record();
            }
        }

        List<String> future() {
            List<String> sights = new ArrayList<>();
            for (int i = 0; i <= AFTER; i++) {
                pinball.checkDerivedState();
                sights.add(sight());
                playTo(tick() + 1);
            }
            return sights;
        }

        private String sight() {
            StringBuilder sight =
                    new StringBuilder().append(world.getSystem(Simulation.class).digest());
            Flights flights = world.getSystem(Flights.class);
            for (int room : rooms.all()) {
                sight.append(Arrays.toString(rooms.neighbours(room)));
                IntBag flying = flights.in(room, new IntBag());
                for (int i = 0; i < flying.size(); i++) {
                    sight.append(' ').append(flying.get(i));
                    sight.append(tick() % 40 == 0 ? flights.body(flying.get(i), new Body()) : "");
                }
            }
            return sight.toString();
        }
    }

    private static List<String> undisturbed(int seed, long tick) {
        Game game = new Game(seed, new ArtemisPlugin[0]);
        game.playTo(tick);
        return game.future();
    }

    @Property(seed = "31", tries = 25, edgeCases = EdgeCasesMode.NONE)
    void updatingRebuildingAndLoadingGiveTheSameFuture(
            @ForAll @IntRange(max = 1_000_000) int seed, @ForAll @IntRange(max = BEFORE) int tick) {
        List<String> expected = undisturbed(seed, tick);
        Game game = new Game(seed);
        game.playTo(BEFORE);
        game.timeline.seek(tick);
        assertThat(game.future()).as("updated").isEqualTo(expected);

        game.timeline.seek(tick);
        game.world.getSystem(Kernel.class).engine().rebuild();
        assertThat(game.future()).as("rebuilt").isEqualTo(expected);

        game.timeline.seek(tick);
        Capture capture = SAVES.capture(game.world);
        game.pinball.move(seed % Pinball.MOVES.size(), seed % 4, seed % 6);
        game.playTo(tick + 30L);
        capture.restore(game.world);
        assertThat(game.future()).as("restored").isEqualTo(expected);

        Game other = new Game(seed);
        other.playTo(seed % BEFORE);
        assertThat(SAVES.load(other.world, new ByteArrayInputStream(capture.toBytes()))
                        .notes())
                .isEmpty();
        assertThat(other.future()).as("loaded").isEqualTo(expected);
    }

    @Property(seed = "32", tries = 105, edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void aSeekAfterAnExceptionGivesTheFutureOfNeverHavingThrown(
            @ForAll @IntRange(max = 1_000_000) int seed, @ForAll("hooks") String hook) {
        Random random = new Random(seed);
        Game game = new Game(seed);
        game.playTo(40 + random.nextInt(BEFORE - 40));
        int[] calls = {random.nextInt(hook.equals("motion") ? 300 : 6)};
        game.pinball.hook = name -> {
            if (name.equals(hook) && calls[0]-- == 0) {
                throw new Bug();
            }
        };
        long tick = random.nextInt((int) game.tick());
        boolean inRestore = List.of("attach", "release").contains(hook) && random.nextBoolean();
        String thrown = "nothing";
        try {
            if (inRestore) {
                game.timeline.seek(random.nextInt((int) game.tick()));
            } else {
                game.playTo(game.tick() + BEFORE);
            }
        } catch (Bug expected) {
            thrown = inRestore ? "a restore" : hook;
        }
        game.pinball.hook = name -> {};
        game.timeline.seek(tick);

        assertThat(game.future()).isEqualTo(undisturbed(seed, tick));
        Statistics.label("thrown from").collect(thrown).coverage(coverage -> {
            HOOKS.forEach(each -> coverage.check(each).count(count -> count > 2));
            coverage.check("a restore").count(count -> count > 2);
        });
    }

    @Provide
    Arbitrary<String> hooks() {
        return Arbitraries.of(HOOKS);
    }
}
