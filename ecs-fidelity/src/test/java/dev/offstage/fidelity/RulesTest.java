package dev.offstage.fidelity;

import static dev.offstage.fidelity.Level.ABSTRACT;
import static dev.offstage.fidelity.Level.PHYSICS;
import static dev.offstage.fidelity.Level.REAL;
import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.offstage.core.Phase;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each rule that makes abstract equal real, against results worked out by hand, at every level and for every way to fly. */
@ParameterizedClass
@EnumSource(Way.class)
class RulesTest {
    @Parameter
    Way way;

    @ParameterizedTest
    @EnumSource(Level.class)
    void theRecipientDecidesOnArrivalAndARefusalStartsANewLeg(Level level) {
        Range range = Range.at(level, way);
        int room = range.room("a", empty().sensor(0, barAt(20)).wall(barAt(50)));
        range.target(room, 0);
        int[] space = {1};
        range.flights.onArrival(arrival -> {
            if (arrival.kind() == Arrival.Kind.SENSOR && space[0]-- > 0) {
                range.world.delete(arrival.entity());
            }
        });

        range.launch(room, shot());
        range.run(100);
        range.launch(room, shot());
        range.run(100);

        assertThat(range.log).containsExactly("20 SENSOR", "120 SENSOR", "150 DESTROYED");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void anEditMeetsFlightsWhereTheOldLayoutLeftThem(Level level) {
        Range range = Range.at(level, way);
        int room = range.room("a", empty().wall(barAt(100)));
        range.launch(room, shot());
        range.run(50);

        range.rooms.setLayout(room, empty().wall(barAt(10)).wall(barAt(70)).build());
        range.run(100);

        assertThat(range.log).containsExactly("70 DESTROYED");
    }

    @ParameterizedTest
    @EnumSource(Phase.class)
    void anEditDuringATickCountsFromTheNextStep(Phase phase) {
        for (Level level : Level.values()) {
            Range range = Range.at(level, way);
            int room = range.room("a", empty());
            int ball = range.launch(room, shot());
            range.simulation.on(phase, () -> {
                if (range.simulation.tick() == 30) {
                    range.rooms.setLayout(room, empty().gravity(0, 60).build());
                }
            });
            range.run(40);

            assertThat(range.body(ball).x).isCloseTo(50, within(1e-9));
            assertThat(range.body(ball).vy).isCloseTo(phase == Phase.EDITS ? 11 : 10, within(1e-9));
        }
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void arrivalsOfOneTickComeInStableIdOrderAcrossRoomsAndBeforeAlarms(Level level) {
        Range range = new Range(way);
        int[] rooms = {range.room("a", empty().wall(barAt(5))), range.room("b", empty().wall(barAt(5)))};
        range.rooms.pin(rooms[0], level);
        List<Long> order = new ArrayList<>();
        range.flights.onArrival(arrival -> order.add(range.simulation.stableId(arrival.entity())));
        range.simulation.alarm("bell", entity -> order.add(Long.MAX_VALUE)).set(rooms[0], 7);
        int[] freed = {range.world.create(), range.world.create(), range.world.create()};
        range.world.delete(freed[2]);
        range.run(1);
        range.world.delete(freed[0]);
        range.run(1);

        int[] balls = IntStream.range(0, 6).map(i -> range.world.create()).toArray();
        for (int i : new int[] {3, 0, 5, 1, 4, 2}) {
            range.flights.launch(balls[i], rooms[i % 2], shot());
        }
        for (int i = 0; i < 6; i++) {
            range.launch(i % 3 == 0 ? Way.ORDINARY : way, rooms[i % 2], shot(), 0);
        }
        range.run(5);

        assertThat(balls[0]).as("Artemis ids are out of order").isGreaterThan(balls[1]);
        assertThat(order).hasSize(13).isSorted();
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aPeriodicObstacleIsMetAtItsPhase(Level level) {
        Range range = Range.at(level, way);
        int room = range.room("a", empty().field(barAt(10), 0, 600, 100, 50).wall(barAt(30)));
        List<Double> drift = new ArrayList<>();
        range.flights.onArrival(arrival -> drift.add(arrival.body().vy));

        for (int i = 0; i < 6; i++) {
            range.launch(room, shot());
            range.run(50);
        }

        assertThat(drift).containsExactly(100.0, 0.0, 100.0, 0.0, 100.0, 0.0);
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aBodyThatWaitsForAPeriodicObstacleIsNotAtRest(Level level) {
        Range range = Range.at(level, way);
        int room = range.room("a", empty().field(Shape.circle(10, 300, 9), 3600, 0, 100, 1));
        int ball = range.launch(room, shot().velocity(0, 0));
        range.run(110);
        assertThat(range.body(ball).x).isCloseTo(20.5, within(1e-9));
    }

    @Test
    void aLayoutIndexIsNeverGivenToOtherContent() {
        Range range = new Range(way);
        int room = range.room("a", empty().wall(barAt(10)));
        range.flights.clearMemo();
        range.launch(room, shot());
        range.run(100);

        range.rooms.setLayout(room, empty().wall(barAt(20)).build());
        range.launch(room, shot());
        range.run(100);

        assertThat(range.log).containsExactly("10 DESTROYED", "120 DESTROYED");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aLegEndsAtTheBorderAndTheFlightTakesItsNewRoomsLevel(Level level) {
        Range range = new Range(way);
        int near = range.room("near", Layout.builder(50.5, 600));
        int far = range.room("far", empty().wall(barAt(20)));
        int above = range.room("above", empty());
        range.rooms.place(near, 0, 0, 50.5, 600);
        range.rooms.place(above, 50.5, -400, 600, 600);
        range.rooms.place(far, 50.5, 200, 600, 600);
        range.rooms.pin(far, level);
        int ball = range.launch(near, shot());

        range.run(50);
        assertThat(range.rooms.roomOf(ball)).isEqualTo(far);
        assertThat(range.stepsDuring(() -> range.run(10))).isEqualTo(level == ABSTRACT ? 0 : 10);
        assertThat(range.body(ball).x).isCloseTo(19.5, within(1e-4));
        assertThat(range.body(ball).y).isEqualTo(100);
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aSensorFlushWithTheBorderTakesWhatCrossesIt(Level level) {
        Range range = Range.at(level, way);
        int near = range.room("near", Layout.builder(50.5, 600));
        int far = range.room("far", empty().sensor(0, Shape.rectangle(0, 0, 20, 600)));
        range.rooms.place(near, 0, 0, 50.5, 600);
        range.rooms.place(far, 50.5, 0, 600, 600);
        range.sink(far, 0);
        range.launch(near, shot());
        range.run(100);
        assertThat(range.log).containsExactly("41 CROSSED", "42 SENSOR");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aMirrorFlushWithTheBorderBouncesWhatCrossesIt(Level level) {
        for (Shape lining :
                List.of(Shape.rectangle(0, 0, 20, 600), Shape.polyline(0, 0, 0, 600), Shape.circle(0, 300, 50))) {
            Range range = Range.at(level, way);
            int near = range.room("near", Layout.builder(50.5, 600));
            int far = range.room("far", empty().mirror(lining, 0.5));
            range.rooms.place(near, 0, 0, 50.5, 600);
            range.rooms.place(far, 50.5, 0, 600, 600);
            int ball = range.launch(near, shot());
            range.run(100);
            assertThat(range.log).containsExactly("41 CROSSED", "42 CROSSED");
            assertThat(range.body(ball).vx).isEqualTo(-30);
        }
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aBodySlidesAlongAFloorOfSeveralPiecesIntoTheNextRoom(Level level) {
        Range range = Range.at(level, way);
        Layout.Builder floor = Layout.builder(100, 600)
                .gravity(0, 600)
                .mirror(Shape.rectangle(0, 304, 50, 9), 0.5)
                .mirror(Shape.rectangle(50, 304, 50, 9), 0.5);
        int near = range.room("near", floor);
        int far = range.room("far", floor);
        range.rooms.place(near, 0, 0, 100, 600);
        range.rooms.place(far, 100, 0, 100, 600);
        int ball = range.launch(near, shot().velocity(200, 0));
        range.run(200);
        assertThat(range.rooms.roomOf(ball)).isEqualTo(far);
        assertThat(range.body(ball).x).isCloseTo(10 + 200 * 200 / (2 * 0.2 * 600) - 100, within(1.0));
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void contactMeansEntering(Level level) {
        Range range = Range.at(level, way);
        int room = range.room("a", empty().sensor(0, Shape.circle(25, 300, 30)).sensor(1, barAt(60)));
        range.sink(room, 0);
        range.sink(room, 1);
        range.launch(room, shot());
        range.run(100);
        assertThat(range.log).containsExactly("60 SENSOR");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aPortalMovesAndTurnsAFlightWhichIgnoresThePortalItComesOutOf(Level level) {
        Range range = Range.at(level, way);
        int a = range.room("a", empty().sensor(0, barAt(10)));
        int b = range.room("b", empty().sensor(0, Shape.circle(100, 100, 20)));
        range.rooms.portal(a, 0, b, 100, 100, 90);
        range.rooms.portal(b, 0, a, 0, 0, 0);
        int ball = range.launch(a, shot());
        range.run(60);

        assertThat(range.log).containsExactly("10 PORTAL");
        assertThat(range.rooms.roomOf(ball)).isEqualTo(b);
        assertThat(range.body(ball).x).isEqualTo(100);
        assertThat(range.body(ball).y).isCloseTo(150.5, within(1e-4));
    }

    @Test
    void finiteSpreadIsRememberedAndContinuousSpreadIsProbed() {
        Range range = new Range(way);
        int room = range.room("a", empty().wall(barAt(5)));
        for (int shot = 0; shot < 200; shot++) {
            range.launch(room, shot().aim(range.simulation.dice().roll(1, shot, 8), 60));
            range.run(1);
        }
        assertThat(range.flights.counters().misses()).isEqualTo(8);

        for (int shot = 0; shot < 200; shot++) {
            range.launch(room, shot().aim(range.simulation.dice().uniform(1, shot), 60));
            range.run(1);
        }
        assertThat(range.flights.counters().misses()).isEqualTo(208);
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void theHorizonOnlyMeansContinueAndTheLifetimeEndsTheFlight(Level level) {
        Range range = Range.at(level, way);
        int room = range.room("a", empty());
        int ball = range.launch(room, shot().velocity(6, 0), 1000);
        range.flights.onArrival(arrival -> assertThat(arrival.body().x).isCloseTo(110, within(1e-6)));
        range.run(1100);
        assertThat(range.log).containsExactly("1000 EXPIRED");
        assertThat(range.simulation.isAlive(ball)).isFalse();
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aShortLifeIsNotConfusedWithALongOneOnTheSamePath(Level level) {
        Range range = Range.at(level, way);
        int room = range.room("a", empty().wall(barAt(50)));
        range.launch(room, shot(), 100);
        range.launch(room, shot(), 30);
        range.launch(room, shot(), 100);
        range.run(100);
        assertThat(range.log).containsExactly("30 EXPIRED", "50 DESTROYED", "50 DESTROYED");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void anArrivalOnTheLastTickOfLifeWins(Level level) {
        Range range = Range.at(level, way);
        int taking = range.room("taking", empty().sensor(0, barAt(20)));
        int refusing = range.room("refusing", empty().sensor(0, barAt(20)));
        range.sink(taking, 0);
        range.target(refusing, 0);
        range.launch(taking, shot(), 20);
        range.launch(refusing, shot(), 20);
        range.run(30);
        assertThat(range.log).containsExactly("20 SENSOR", "20 SENSOR", "20 EXPIRED");
    }

    @Test
    void aRebuiltBodyIsBitForBitTheOneThatWasStepped() {
        List<Body> bodies = new ArrayList<>();
        for (Level level : List.of(REAL, ABSTRACT)) {
            Range range = Range.at(level, way);
            int room = range.room("a", empty().gravity(3, 17).mirror(Shape.circle(200, 400, 90), 0.9));
            int ball = range.launch(room, shot().aim(-13.7, 61.3));
            range.run(270);
            range.rooms.pinAll(REAL);
            range.run(1);
            bodies.add(range.body(ball));
        }
        assertThat(bodies.get(1).toString()).isEqualTo(bodies.get(0).toString());
    }

    @Test
    void aRoomWithPhysicsWritesTheMemoButNeverReadsIt() {
        Range range = Range.at(PHYSICS, way);
        int room = range.room("a", empty().wall(barAt(20)));
        Runnable oneShot = () -> {
            range.launch(room, shot());
            range.run(30);
        };
        assertThat(range.stepsDuring(oneShot)).isEqualTo(20);
        assertThat(range.stepsDuring(oneShot)).isEqualTo(20);
        assertThat(range.flights.counters().hits()).isZero();

        range.rooms.pinAll(ABSTRACT);
        assertThat(range.stepsDuring(oneShot)).isZero();
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aPushTakesEffectWhereTheFlightIsAndKeepsItsLifetime(Level level) {
        Range range = Range.at(level, way);
        int room = range.room("a", empty().wall(barAt(50)));
        int ball = range.launch(room, shot(), 70);
        range.run(40);
        range.flights.push(ball, 0, 60);
        range.run(20);
        assertThat(range.body(ball).toString())
                .isEqualTo(shot().at(50, 320).velocity(0, 60).toString());
        range.run(20);
        assertThat(range.log).containsExactly("70 EXPIRED");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void collisionsKeepARoomAtPhysicsAndAreResolvedInStableIdOrder(Level level) {
        Range range = Range.at(level, way);
        int room = range.room("a", empty());
        range.rooms.setCollisions(room, true);
        int right = range.launch(room, shot().at(127.5, 300).velocity(-120, 0));
        int middle = range.launch(room, shot().at(100, 300).velocity(0, 0));
        int left = range.launch(room, shot().at(82.5, 300));
        List<List<Integer>> pairs = new ArrayList<>();
        range.flights.onCollision((first, second) -> pairs.add(List.of(first, second)));
        range.run(10);

        assertThat(range.rooms.level(room)).isEqualTo(level == REAL ? REAL : PHYSICS);
        assertThat(pairs).containsExactly(List.of(right, middle), List.of(middle, left));
        assertThat(range.body(left).vx).isCloseTo(-120, within(1e-9));
        assertThat(range.body(middle).vx).isCloseTo(60, within(1e-9));
    }
}
