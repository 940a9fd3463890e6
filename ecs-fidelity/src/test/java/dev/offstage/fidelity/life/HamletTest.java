package dev.offstage.fidelity.life;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import dev.offstage.core.Edit;
import dev.offstage.core.Phase;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.equivalence.Action;
import dev.offstage.fidelity.equivalence.Equivalence;
import dev.offstage.fidelity.equivalence.jqwik.Scripts;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Capture;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.history.save.Saves;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** Walkers, meetings and several motions at every level, across rewinds, saves, replays and sleeps, on the hamlet. */
class HamletTest {
    private static final int BEFORE = 200;
    private static final int AFTER = 120;
    private static final List<Level> LEVELS = List.of(Level.ABSTRACT, Level.ABSTRACT, Level.PHYSICS, Level.REAL);
    private static final Saves SAVES = Saves.builder("hamlet").build();
    private static final List<String> EVENTS = List.of(
            "chat",
            "end of chat",
            "hunt",
            "end of hunt",
            "hit",
            "end of hit",
            "spark",
            "end of spark",
            "stare",
            "end of stare",
            "together through a door",
            "ENTERED",
            "ARRIVED",
            "UNREACHABLE",
            "FLOOR_CHANGED",
            "DOOR_SHUT",
            "ROOM_REMOVED",
            "TIRED",
            "RESTED");

    /** Those that even a few hundred ticks have. */
    private static final List<String> ALWAYS = List.of("chat", "end of chat", "hit", "a new plan", "TIRED");

    record Move(int move, int where, int which) implements Edit {
        @Override
        public void apply(World world) {
            world.getSystem(Hamlet.class).move(move, where, which);
        }

        @Override
        public String toString() {
            return Hamlet.MOVES.get(move) + " " + where + " " + which;
        }
    }

    private static final class Bug extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** A game whose player's moves follow from the tick, so that it can be played again from anywhere. */
    private static final class Game {
        final World world;
        final Hamlet hamlet;
        final Timeline timeline;
        final Simulation simulation;
        int seed;

        Game(int seed, Fidelity.Builder fidelity) {
            this(seed, fidelity, new History());
        }

        Game(int seed, Fidelity.Builder fidelity, History history) {
            this.seed = seed;
            world = Hamlet.build(seed, fidelity, history);
            hamlet = world.getSystem(Hamlet.class);
            timeline = world.getSystem(Timeline.class);
            simulation = world.getSystem(Simulation.class);
            timeline.record();
        }

        Game(int seed) {
            this(seed, Fidelity.builder());
        }

        /** Moves come both before and after a tick's record, so that a restore also finds some that have yet to take effect. */
        Game playTo(long tick) {
            Rooms rooms = world.getSystem(Rooms.class);
            while (simulation.tick() < tick) {
                Random player = new Random(new Random(seed + 7919 * simulation.tick()).nextLong());
                if (player.nextInt(8) == 0) {
                    rooms.pin(rooms.all()[player.nextInt(Hamlet.ROOMS)], LEVELS.get(player.nextInt(LEVELS.size())));
                }
                maybeMove(player);
                world.process();
                maybeMove(player);
                timeline.record();
            }
            return this;
        }

        List<String> future() {
            List<String> sights = new ArrayList<>();
            for (int i = 0; i <= AFTER; i++) {
                sights.add(simulation.digest() + (i % 20 == 0 ? hamlet.sight() : ""));
                playTo(simulation.tick() + 1);
            }
            return sights;
        }

        private void maybeMove(Random player) {
            if (player.nextInt(12) == 0) {
                simulation.input().apply(randomMove(player));
            }
        }
    }

    private static Move randomMove(Random player) {
        return new Move(player.nextInt(Hamlet.MOVES.size()), player.nextInt(Hamlet.ROOMS), player.nextInt(12));
    }

    @Property(seed = "41", tries = 12, edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void abstractEqualsReal(@ForAll @IntRange(max = 1_000_000) int seed, @ForAll("play") List<Action> script) {
        World[] last = new World[1];
        Equivalence.builder(() -> last[0] = watched(Hamlet.build(seed, Fidelity.builder())))
                .seed(seed)
                .switchEvery(seed % 2 == 0 ? 3 : 100)
                .build()
                .verify(script);

        requireCommon(EVENTS, last[0].getSystem(Hamlet.class));
    }

    private static void requireCommon(List<String> events, Hamlet hamlet) {
        for (String event : events) {
            Statistics.label(event)
                    .collect(hamlet.seen.containsKey(event))
                    .coverage(coverage -> coverage.check(true).percentage(share -> share > 40));
        }
    }

    /** Twins could share a fault, so on some ticks each is also held to distances that the game works out for itself. */
    private static World watched(World world) {
        Simulation simulation = world.getSystem(Simulation.class);
        Runnable[] check = new Runnable[1];
        simulation.on(
                Phase.EDITS,
                () -> check[0] = simulation.tick() % 16 == 0
                        ? world.getSystem(Hamlet.class).meetingsCheck()
                        : () -> {});
        simulation.on(Phase.MOVEMENT, () -> check[0].run());
        return world;
    }

    @Provide
    Arbitrary<List<Action>> play() {
        return Scripts.mixing(Combinators.combine(
                        Arbitraries.integers()
                                .between(0, Hamlet.MOVES.size() - 1)
                                .withDistribution(RandomDistribution.uniform()),
                        Arbitraries.integers().between(0, Hamlet.ROOMS - 1),
                        Arbitraries.integers().between(0, 11))
                .as(Move::new)
                .map(move -> Action.of(move.toString(), move::apply)));
    }

    @Property(seed = "42", tries = 5, edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void updatingRebuildingAndLoadingGiveTheSameFuture(
            @ForAll @IntRange(max = 1_000_000) int seed, @ForAll @IntRange(max = BEFORE) int tick) {
        // It remembers no path, so the others are also held to what a search finds.
        List<String> expected =
                new Game(seed, Fidelity.builder().pathMemoBytes(0)).playTo(tick).future();
        Game game = new Game(seed).playTo(BEFORE);

        game.timeline.seek(tick / 2);
        game.timeline.seek(tick);
        assertThat(game.future()).as("updated").isEqualTo(expected);

        game.timeline.seek(tick);
        game.world.getSystem(Kernel.class).engine().rebuild();
        assertThat(game.future()).as("rebuilt").isEqualTo(expected);

        game.timeline.seek(tick);
        Capture capture = SAVES.capture(game.world);
        game.seed = seed + 2;
        capture.restore(game.playTo(tick + 30L).world);
        game.seed = seed;
        assertThat(game.future()).as("restored").isEqualTo(expected);

        Game other = new Game(seed + 1).playTo(seed % 50);
        assertThat(SAVES.read(capture.toBytes()).restore(other.world).notes()).isEmpty();
        other.seed = seed;
        assertThat(other.future()).as("loaded").isEqualTo(expected);
        requireCommon(ALWAYS, game.hamlet);
    }

    @Property(seed = "43", tries = 6, edgeCases = EdgeCasesMode.NONE)
    void aSeekAfterAnExceptionGivesTheFutureOfNeverHavingThrown(@ForAll @IntRange(max = 1_000_000) int seed) {
        Random random = new Random(seed);
        String hook = List.of("walk", "meeting", "alarm").get(seed % 3);
        Game game = new Game(seed).playTo(40 + random.nextInt(60));
        long tick = random.nextInt((int) game.simulation.tick());
        game.hamlet.hook = name -> {
            if (name.equals(hook)) {
                throw new Bug();
            }
        };
        assertThatThrownBy(() -> game.playTo(2000)).isInstanceOf(Bug.class);
        game.hamlet.hook = name -> {};

        game.timeline.seek(tick);

        assertThat(game.future()).isEqualTo(new Game(seed).playTo(tick).future());
    }

    @Example
    void lookingAheadRollingBackAndRunningAgainGiveTheFutureOfPlayingStraightOn() {
        Move move = new Move(Hamlet.MOVES.indexOf("replace a room"), 2, 5);
        Game straight = new Game(7);
        straight.simulation.input().submit(30, 0, move);
        Game game =
                new Game(7, Fidelity.builder(), History.builder().runAgain(16).build()).playTo(50);

        game.timeline.lookAhead(40, game.simulation::digest);
        game.timeline.rollback(30, 0, move);
        game.playTo(80).timeline.seek(41);

        assertThat(game.future()).isEqualTo(straight.playTo(41).future());
    }

    /** The recorded game switches levels and rewinds. The replay, with every room real, has to have its digest on every tick. */
    @Property(seed = "45", tries = 4, edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void aReplayPlaysTheSameAtAnotherLevel(@ForAll @IntRange(max = 1_000_000) int seed) throws IOException {
        Game game = new Game(seed).playTo(50);
        Path file = Files.createTempFile("hamlet", ".replay");
        try {
            try (ReplayRecorder recorder =
                    ReplayRecorder.of(SAVES, game.world).checkEvery(1).start(file)) {
                game.playTo(150).timeline.seek(120);
                game.playTo(300);
                assertThat(recorder.failure()).isEmpty();
            }
            World watched = Hamlet.build(seed + 1, Fidelity.builder());
            watched.getSystem(Rooms.class).pinAll(Level.REAL);
            Replay replay = Replay.read(SAVES, file);
            replay.load(watched);
            replay.play();

            assertThat(replay.divergence()).isEmpty();
            assertThat(replay.verifiedTick()).isEqualTo(300);
            assertThat(watched.getSystem(Simulation.class).digest()).isEqualTo(game.simulation.digest());
            requireCommon(ALWAYS, watched.getSystem(Hamlet.class));
        } finally {
            Files.delete(file);
        }
    }

    @Property(seed = "44", tries = 5, edgeCases = EdgeCasesMode.NONE)
    void sleepingEqualsRunningEveryTick(@ForAll @IntRange(max = 1_000_000) int seed) {
        World awake = Hamlet.build(seed, Fidelity.builder());
        World asleep = Hamlet.build(seed, Fidelity.builder());
        awake.getSystem(Rooms.class).pinAll(Level.PHYSICS);
        Rooms rooms = asleep.getSystem(Rooms.class);
        Random player = new Random(seed);
        long skipped = 0;
        for (int round = 0; round < 12; round++) {
            Move move = randomMove(player);
            int ticks = 1 + player.nextInt(100);
            rooms.focus(round % 3 == 2 ? new int[] {rooms.all()[player.nextInt(Hamlet.ROOMS)]} : new int[0]);
            move.apply(awake);
            move.apply(asleep);
            IntStream.range(0, ticks).forEach(i -> awake.process());
            skipped += asleep.getSystem(Simulation.class).advance(ticks).skipped();

            assertThat(asleep.getSystem(Simulation.class).digest())
                    .isEqualTo(awake.getSystem(Simulation.class).digest());
        }
        assertThat(skipped).isPositive();
    }
}
