package dev.offstage.fidelity.equivalence;

import static dev.offstage.fidelity.Level.REAL;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.equivalence.jqwik.Scripts;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fidelity and history together, on the pinball game. */
class RewindTest {
    private static World build(long seed) {
        World world = Pinball.build(seed, new History());
        timeline(world).record();
        return world;
    }

    private static Timeline timeline(World world) {
        return world.getSystem(Timeline.class);
    }

    private static void tick(World world) {
        world.process();
        timeline(world).record();
    }

    private static void seekBy(World world, int ticks) {
        Timeline timeline = timeline(world);
        timeline.seek(Math.max(timeline.oldest(), Math.min(timeline.newest(), timeline.tick() + ticks)));
    }

    /** Every flight's exact state, and the digest. */
    private static String sight(World world) {
        StringBuilder sight =
                new StringBuilder().append(world.getSystem(Simulation.class).digest());
        Flights flights = world.getSystem(Flights.class);
        for (int room : world.getSystem(Rooms.class).all()) {
            IntBag flying = flights.in(room, new IntBag());
            for (int i = 0; i < flying.size(); i++) {
                sight.append('\n').append(flying.get(i)).append(flights.body(flying.get(i), new Body()));
            }
        }
        return sight.toString();
    }

    @Property(seed = "21", tries = 40, edgeCases = EdgeCasesMode.NONE)
    void abstractEqualsRealAcrossRewinds(
            @ForAll @IntRange(max = 1_000_000) int seed, @ForAll("play") List<Action> script) {
        Equivalence.builder(() -> build(seed))
                .tick(RewindTest::tick)
                .seed(seed)
                .switchEvery(seed % 2 == 0 ? 3 : 100)
                .invariant(world -> world.getSystem(Pinball.class).checkDerivedState())
                .build()
                .verify(script);
    }

    @Provide
    Arbitrary<List<Action>> play() {
        Arbitrary<Action> seeks = Arbitraries.integers()
                .between(-300, 60)
                .map(ticks -> Action.of("seek by " + ticks, world -> seekBy(world, ticks)));
        return Scripts.mixing(Arbitraries.oneOf(List.of(seeks, Pinball.actions())));
    }

    /** Twins that both rewind could share a fault. This compares with a world that never went back. */
    @Property(seed = "22", tries = 40, edgeCases = EdgeCasesMode.NONE)
    void aFutureThatWasRewoundLeavesNoTrace(
            @ForAll @IntRange(max = 1_000_000) int seed,
            @ForAll("edits") List<Action> abandoned,
            @ForAll("edits") List<Action> kept) {
        List<Action> rewinding = new ArrayList<>(List.of(Action.run(100)));
        rewinding.addAll(abandoned);
        rewinding.add(Action.of("rewind", world -> timeline(world).seek(100)));
        List<Action> straight = new ArrayList<>(List.of(Action.run(100)));
        Set<String> endings = new HashSet<>();
        for (List<Action> script : List.of(rewinding, straight)) {
            script.addAll(kept);
            script.add(Action.of("look", world -> endings.add(sight(world))));
            Equivalence.builder(() -> build(seed))
                    .tick(RewindTest::tick)
                    .switchEvery(50)
                    .build()
                    .verify(script);
        }
        assertThat(endings).hasSize(1);
    }

    @Provide
    Arbitrary<List<Action>> edits() {
        return Combinators.combine(Pinball.actions(), Scripts.runs())
                .as(List::of)
                .list()
                .ofMinSize(1)
                .ofMaxSize(4)
                .map(pairs -> pairs.stream().flatMap(List::stream).toList());
    }

    @Test
    void aRoomThatWasAbstractShowsTheBodiesOfAnAllRealRun() {
        World real = build(4);
        real.getSystem(Rooms.class).pinAll(REAL);
        World unwatched = build(4);
        List<String> sights = new ArrayList<>(List.of(sight(real)));
        for (int tick = 1; tick <= 500; tick++) {
            tick(real);
            tick(unwatched);
            sights.add(sight(real));
        }

        Rooms rooms = unwatched.getSystem(Rooms.class);
        for (int tick : new int[] {499, 250, 251, 37, 480, 0, 500}) {
            timeline(unwatched).seek(tick);
            rooms.focus(rooms.all()[tick % 4]);
            assertThat(sight(unwatched)).isEqualTo(sights.get(tick));
            unwatched.getSystem(Pinball.class).checkDerivedState();
        }
        assertThat(sights.get(250).lines()).hasSizeGreaterThan(10);
    }

    @Test
    void aGamesRestoreListenerCanMoveTheFocus() {
        World world = build(4);
        Rooms rooms = world.getSystem(Rooms.class);
        world.getSystem(Simulation.class).addRestoreListener(restore -> rooms.focus(rooms.find("room1")));
        IntStream.range(0, 50).forEach(i -> tick(world));
        timeline(world).seek(30);
        assertThat(rooms.level(rooms.find("room1"))).isEqualTo(REAL);
        world.getSystem(Pinball.class).checkDerivedState();
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aDifferentEditAfterARewindFindsNoStaleLeg(Level level) {
        World world = new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder().motion(new Ballistics()).build(), new History())
                .build());
        Rooms rooms = world.getSystem(Rooms.class);
        Flights flights = world.getSystem(Flights.class);
        IntFunction<Layout> wallAt = x -> Layout.builder(600, 600)
                .wall(Shape.rectangle(x + 0.5, 0, 5, 600))
                .build();
        List<Long> ends = new ArrayList<>();
        flights.onArrival(arrival -> ends.add(world.getSystem(Simulation.class).tick()));
        rooms.pinAll(level);
        int room = rooms.create("range", wallAt.apply(99));
        flights.launch(world.create(), room, new Body().at(0, 300).velocity(60, 0));
        timeline(world).record();

        // The edits fall on the tick of the launch, so the flight itself is the same in every future.
        for (int x : new int[] {29, 59, 99}) {
            rooms.setLayout(room, wallAt.apply(x));
            IntStream.range(0, 10).forEach(i -> tick(world));
            timeline(world).seek(0);
            IntStream.range(0, 120).forEach(i -> tick(world));
            timeline(world).seek(0);
            rooms.setLayout(room, wallAt.apply(x));
            IntStream.range(0, 120).forEach(i -> tick(world));
            timeline(world).seek(0);
        }
        assertThat(ends).containsExactly(100L, 30L, 100L, 60L, 100L, 100L);
    }
}
