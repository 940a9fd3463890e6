package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static dev.offstage.fidelity.life.Square.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.walking.TileGrid;
import dev.offstage.history.save.Saves;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MotionsTest {
    private static final Layout STILL = Layout.builder(20, 20).build();
    private static final Layout HEAVY = Layout.builder(20, 20).gravity(0, 100).build();
    private static final Body SHOT = new Body().at(1, 1).velocity(6, 0);

    private static Fidelity.Builder motions() {
        return Fidelity.builder()
                .motion(new Ballistics())
                .motion("slow", new Ballistics(120))
                .motion("birds", new Hamlet.Flutter());
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void twoMotionsInOneLayoutKeepTheirOwnLegs(Level level) {
        Square square = new Square(level, motions());
        int room = square.rooms.create("room", STILL);
        Flights slow = square.flights.using("slow");
        List<String> ends = new ArrayList<>();
        square.flights.onArrival(
                arrival -> ends.add(square.simulation.tick() + " " + square.flights.motion(arrival.entity())));
        Body shot = new Body().at(0.25, 1).velocity(60, 0);

        square.flights.launch(square.world.create(), room, shot);
        slow.launch(square.world.create(), room, shot);
        slow.launchLight(slow.launcher(room, shot), 0);
        square.run(50);

        assertThat(ends).containsExactly("20 ", "40 slow", "40 slow");
        assertThat(slow.predict(room, shot, 100).ticks()).isEqualTo(40);
    }

    @Test
    void anEditAnchorsAgainOnlyWhatMovesInThatLayout() {
        Square square = new Square(Level.ABSTRACT, motions());
        int room = square.rooms.create("room", STILL, Square.OPEN, new Hamlet.Wind(0.01));
        int[] movers = {
            square.world.create(), square.world.create(), square.world.create(), square.person("ann", room, 1, 1)
        };
        square.flights.launch(movers[0], room, SHOT);
        square.flights.using("slow").launch(movers[1], room, SHOT);
        square.flights.using("birds").launch(movers[2], room, new Body().at(1, 1));
        square.walkers.send(movers[3], room, at(19, 1), 0.1);
        List<Runnable> edits = List.of(
                () -> square.rooms.setLayout(room, "", HEAVY),
                () -> square.rooms.setLayout(room, "slow", HEAVY),
                () -> square.rooms.setLayout(room, new Hamlet.Wind(0.02)),
                () -> square.rooms.setLayout(room, Square.OPEN.with(9, 9, 2)));

        for (int edited = 0; edited < movers.length; edited++) {
            square.run(3);
            List<String> before =
                    IntStream.of(movers).mapToObj(square.simulation::describe).toList();
            edits.get(edited).run();

            assertThat(IntStream.range(0, movers.length)
                            .filter(i -> !square.simulation.describe(movers[i]).equals(before.get(i))))
                    .containsExactly(edited);
        }
        assertThat(square.rooms.layout(room, "slow", Layout.class)).isEqualTo(HEAVY);
        assertThat(square.rooms.layout(room, Hamlet.Wind.class)).isEqualTo(new Hamlet.Wind(0.02));
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void whatFliesIntoARoomWithNoLayoutForItIsDestroyed(Level level) {
        Square square = new Square(level, motions());
        int aviary = square.rooms.create("aviary", new Hamlet.Wind(1));
        int cellar = square.rooms.create("cellar", STILL);
        square.rooms.place(aviary, 0, 0, 8, 8);
        square.rooms.place(cellar, 8, 0, 20, 20);
        square.flights.onArrival(arrival -> square.log.add(square.simulation.tick() + " " + arrival.kind()));

        square.flights.using("birds").launch(square.world.create(), aviary, new Body().at(1, 1));
        square.run(10);

        assertThat(square.log).containsExactly("7 CROSSED", "8 DESTROYED");
        refused(() -> square.flights.launch(square.world.create(), aviary, SHOT), "no layout for this motion");
    }

    @Test
    void onlyFlightsOfOneMotionCollide() {
        Square square = new Square(Level.PHYSICS, motions());
        int room = square.rooms.create("room", STILL);
        square.rooms.setCollisions(room, true);
        square.flights.onCollision(
                (a, b) -> square.log.add(square.flights.motion(a) + " and " + square.flights.motion(b)));
        Body still = new Body().at(5, 1).radius(0.5);
        square.flights.launch(square.world.create(), room, still);
        square.flights.using("slow").launch(square.world.create(), room, still);
        square.flights
                .using("slow")
                .launch(square.world.create(), room, new Body().set(SHOT).radius(0.5));
        square.run(100);

        assertThat(square.log).containsExactly("slow and slow");
    }

    @Test
    void aSaveKnowsMotionsByName() {
        Square square = new Square(Level.ABSTRACT, motions());
        int bird = square.world.create();
        square.flights
                .using("birds")
                .launch(bird, square.rooms.create("room", new Hamlet.Wind(0.25)), new Body().at(1, 1));
        Saves saves = Saves.builder("birds").build();
        byte[] saved = saves.capture(square.world).toBytes();

        Square reordered = new Square(Level.ABSTRACT, Fidelity.builder().motion("birds", new Hamlet.Flutter()));
        saves.read(saved).restore(reordered.world);
        reordered.run(4);
        assertThat(reordered.flights.body(bird, new Body()).x).isEqualTo(2);

        Square renamed = new Square(Level.ABSTRACT, Fidelity.builder().motion("bats", new Hamlet.Flutter()));
        refused(() -> saves.read(saved).restore(renamed.world), "motion 'birds', which this world lacks");
    }

    @Test
    void misuseIsRefused() {
        Square square = new Square(Level.ABSTRACT, motions());
        int room = square.rooms.create("room", STILL);

        refused(() -> motions().motion("slow", new Ballistics()), "is taken");
        refused(() -> motions().motion("walkers", new Ballistics()), "is taken");
        refused(() -> square.flights.using("fish"), "No motion is named fish");
        refused(() -> square.flights.using("walkers"), "Walkers.put");
        refused(() -> square.rooms.create("twice", STILL, HEAVY), "two layouts");
        refused(() -> square.rooms.setLayout(room, "birds", STILL), "needs a dev.offstage.fidelity.life.Hamlet$Wind");
        refused(() -> square.rooms.layout(room, "walkers", TileGrid.class), "has no such");
        assertThat(square.rooms.all()).containsExactly(room);
    }
}
