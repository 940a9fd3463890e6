package dev.offstage.fidelity.life;

import static dev.offstage.fidelity.life.Square.at;
import static dev.offstage.fidelity.life.Square.refused;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import dev.offstage.fidelity.Arrival;
import dev.offstage.fidelity.Fidelity;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Meeting;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.fidelity.walking.TileGrid;
import java.awt.geom.Line2D;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.joml.Vector2d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Things that pass each other between two ticks, and meetings that need sight. At 60 ticks a second, 600 is 10 a tick. */
class PassingTest {
    private static final Layout AIR = Layout.builder(100, 20).build();

    private static Square square(Level level) {
        return new Square(level, Fidelity.builder().motion(new Ballistics()));
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void anArrowMeetsWhomItPassesForOneTickAlsoOnTheTickThatEndsItsFlight(Level level) {
        Square square = square(level);
        square.people(1);
        int room = square.rooms.create(
                "room",
                Layout.builder(100, 20).wall(Shape.rectangle(38, 0, 5, 20)).build());
        square.person("archer", room, 0, 5);
        square.person("ann", room, 15, 5);
        square.person("missed", room, 25, 6.5);
        square.person("bob", room, 35, 5.5);
        square.person("behind the wall", room, 39.5, 5);
        square.flights.launch(square.named("arrow"), room, new Body().at(0, 5).velocity(600, 0));

        square.run(10);

        assertThat(square.met()).containsExactly("2 ann meets arrow", "3 ann leaves arrow", "4 bob meets arrow");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void anArrowMeetsThoseOnBothSidesOfAnEdgeButNobodyUnderAPortalsJump(Level level) {
        Square square = square(level);
        square.people(1);
        int west = square.rooms.create("west", AIR);
        int east = square.rooms.create(
                "east",
                Layout.builder(100, 20).sensor(0, Shape.rectangle(20, 0, 2, 20)).build());
        square.rooms.place(west, 0, 0, 100, 20);
        square.rooms.place(east, 100, 0, 100, 20);
        square.rooms.portal(east, 0, east, 60, 5, 0);
        square.person("ann", west, 97, 5);
        square.person("bob", east, 2, 5);
        square.person("cat", east, 17, 5);
        square.person("dan", east, 40, 5);
        square.flights.launch(square.named("arrow"), west, new Body().at(85, 5).velocity(600, 0));

        square.run(6);

        assertThat(square.met().stream().filter(line -> line.contains("meets")))
                .containsExactly("2 ann meets arrow", "3 bob meets arrow", "4 cat meets arrow");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void runnersMeetAlongTheirCornersAndInARoomThatBothLeaveWithinTheTick(Level level) {
        Square square = new Square(level);
        square.people(1);
        int west = square.room("west");
        int hall = square.room("hall");
        int east = square.room("east");
        square.door(west, hall, 5.5);
        square.door(hall, east, 5.5);
        square.walkers.send(square.person("ann", west, 15.5, 5.5), east, at(4.5, 5.5), 40);
        square.walkers.send(square.person("bob", east, 8.5, 5.5), west, at(11.5, 5.5), 40);
        int yard = square.rooms.create("yard", TileGrid.parse(2, "...\n##.\n..."));
        square.person("at the corner", yard, 5, 3);
        square.walkers.send(square.person("cat", yard, 1, 1), yard, at(1, 5), 40);

        square.simulation.advance(100);

        assertThat(square.met())
                .containsExactly(
                        "1 ann meets bob",
                        "1 at the corner meets cat",
                        "2 ann leaves bob",
                        "2 at the corner leaves cat");
    }

    @Property(seed = "81", tries = 300, edgeCases = EdgeCasesMode.NONE)
    void twoFlightsAreTogetherOnTheTicksThatTheirLinesSay(@ForAll long seed) {
        Random random = new Random(seed);
        Square square = square(seed % 2 == 0 ? Level.ABSTRACT : Level.PHYSICS);
        Meeting meeting = square.people(4);
        int room = square.rooms.create("room", Layout.builder(1000, 1000).build());
        double speed = 1 + 8 * random.nextDouble();
        int[] pair = {square.named("one"), square.named("other")};
        for (int flight : pair) {
            Body body = new Body().aim(360 * random.nextDouble(), 60 * speed);
            square.flights.launch(
                    flight, room, body.at(500 - body.vx / 11 + 6 * random.nextDouble(), 500 - body.vy / 11));
        }
        Supplier<Vector2d> gap = () -> square.flights
                .body(pair[0], new Body())
                .position(new Vector2d())
                .sub(square.flights.body(pair[1], new Body()).position(new Vector2d()));

        for (int tick = 0; tick < 12; tick++) {
            Vector2d before = gap.get();
            boolean wereTogether = meeting.areTogether(pair[0], pair[1]);
            square.run(1);
            Vector2d after = gap.get();
            double closest = Line2D.ptSegDist(before.x, before.y, after.x, after.y, 0, 0);
            boolean passed = before.distance(after) > 4 && closest <= 4 && closest < before.length() - 1e-9;
            assertThat(meeting.areTogether(pair[0], pair[1]))
                    .isEqualTo(after.length() <= 4 || (passed && !wereTogether));
        }
    }

    /** A crowd of every speed, in three small rooms with walls, whose levels change as {@code levels} says. */
    private static List<String> bustle(long seed, Supplier<Level> levels) {
        Random random = new Random(seed);
        Square square = square(Level.ABSTRACT);
        square.rooms.unpinAll();
        square.people(0.5 + random.nextInt(3) / 2.0);
        square.meetings
                .inSight("seen", Aspect.all(Square.Person.class), Aspect.all(Square.Person.class), 2.5)
                .onMeet((a, b) -> square.log.add(square.simulation.tick() + " " + a + " sees " + b))
                .onPart((a, b) -> square.log.add(square.simulation.tick() + " " + a + " loses " + b));
        Supplier<Vector2d> point = () -> at(random.nextInt(6) + 0.5, random.nextInt(6) + 0.5);
        Supplier<TileGrid> floor = () -> TileGrid.of(1, 6, 6, (column, row) -> random.nextInt(7) == 0 ? 0 : 1);
        Layout air = Layout.builder(6, 6)
                .sensor(0, Shape.rectangle(2, 2, 1, 1))
                .mirror(Shape.polyline(0, 5.9, 6, 5.9), 0.5)
                .gravity(0, 200)
                .build();
        int[] rooms = IntStream.range(0, 3)
                .map(i -> square.rooms.create("room" + i, air, floor.get()))
                .toArray();
        for (int i = 0; i < 3; i++) {
            square.rooms.place(rooms[i], 6 * i, 0, 6, 6);
            square.rooms.portal(rooms[i], 0, rooms[random.nextInt(3)], 4, 1, 90);
            int door = square.walkers.door(rooms[i], point.get(), rooms[random.nextInt(3)], point.get());
            square.walkers.setRule(door, DoorRule.NONE.withDelay(random.nextInt(2)));
        }
        square.rooms.setCollisions(rooms[2], seed % 2 == 0);
        square.rooms.setCollisions(rooms[1], seed % 3 == 0);
        int[] people = IntStream.range(0, 6)
                .map(i -> square.person("p" + i, rooms[i % 3], i + 0.5, 0.5))
                .toArray();
        for (int round = 0; round < 30; round++) {
            int room = rooms[random.nextInt(3)];
            square.rooms.pin(room, levels.get());
            square.walkers.send(people[random.nextInt(6)], room, point.get(), 0.25 * (1 << random.nextInt(6)));
            if (round % 2 == 0) {
                square.flights.launch(
                        square.named("f" + round),
                        room,
                        new Body()
                                .at(point.get())
                                .aim(45 * random.nextInt(8), 30 * random.nextInt(6))
                                .radius(0.1),
                        9);
            } else if (round % 5 == 0) {
                square.rooms.setLayout(room, floor.get());
            }
            square.simulation.advance(1 + random.nextInt(5));
        }
        square.log.add("digest " + square.simulation.digest());
        return square.log;
    }

    @Property(seed = "82", tries = 120, edgeCases = EdgeCasesMode.NONE)
    void passingAndSightAreTheSameAtEveryLevel(@ForAll long seed) {
        Random random = new Random(seed + 1);
        List<String> stepped = bustle(seed, () -> Level.PHYSICS);

        assertThat(stepped).anyMatch(line -> line.contains("meets")).anyMatch(line -> line.contains("sees"));
        assertThat(bustle(seed, () -> Level.ABSTRACT)).isEqualTo(stepped);
        assertThat(bustle(seed, () -> random.nextBoolean() ? Level.ABSTRACT : Level.REAL))
                .isEqualTo(stepped);
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void nobodyTradesThroughAWall(Level level) {
        Square square = new Square(level);
        square.meetings
                .inSight("trade", Aspect.all(Square.Person.class), Aspect.all(Square.Person.class), 5)
                .onMeet((a, b) -> square.log.add(square.simulation.tick() + " trade"))
                .onPart((a, b) -> square.log.add(square.simulation.tick() + " no trade"));
        TileGrid floor = TileGrid.parse(1, ".#..\n.#..\n....");
        int room = square.rooms.create("room", floor);
        square.person("stall", room, 2.5, 2.5);
        int ann = square.person("ann", room, 0.5, 0.5);
        square.run(10);
        square.walkers.send(ann, room, at(0.5, 2.5), 0.3);
        square.run(20);
        square.rooms.setLayout(room, floor.with(1, 2, TileGrid.WALL));
        square.run(5);

        assertThat(square.log).containsExactly("15 trade", "17 ann ARRIVED", "31 no trade");
    }

    private static Square court(Fidelity.Builder fidelity) {
        Square square = new Square(Level.ABSTRACT, fidelity.motion(new Ballistics()));
        square.rooms.setCollisions(square.rooms.create("court", AIR), true);
        square.flights.onCollision((a, b) -> square.log.add(square.simulation.tick() + " collision"));
        return square;
    }

    private static int ball(Square square, double x, double vx) {
        int ball = square.world.create();
        square.flights.launch(
                ball,
                square.rooms.find("court"),
                new Body().at(x, 10).velocity(vx, 0).radius(1));
        return ball;
    }

    @Test
    void aFastBallHitsTheFirstInItsWayWhereItTouchesIt() {
        Square square = court(Fidelity.builder());
        int further = ball(square, 18, 0);
        int nearer = ball(square, 14, 0);
        int fast = ball(square, 10, 600);

        square.run(1);

        assertThat(square.log).containsExactly("1 collision");
        assertThat(square.flights.body(fast, new Body()).x).isBetween(12 - 1e-9, 12 + 1e-9);
        assertThat(square.flights.body(nearer, new Body()).vx).isBetween(600 - 1e-9, 600 + 1e-9);
        assertThat(square.flights.body(further, new Body()).vx).isZero();
    }

    @Test
    void aBallHitsWhatItPassesOnTheTickOnWhichItIsLost() {
        Square square = court(Fidelity.builder());
        int target = ball(square, 96, 0);
        int fast = ball(square, 92, 600);

        square.run(1);

        assertThat(square.log).containsExactly("1 collision");
        assertThat(square.flights.body(target, new Body()).vx).isPositive();
        assertThat(square.simulation.isAlive(fast)).isFalse();
    }

    /** Gives the court a way out at x = 100 or just before, and has arrivals logged. */
    private static int wayOut(Square square, String way) {
        int court = square.rooms.find("court");
        int next = square.rooms.create("next", AIR);
        square.rooms.place(court, 0, 0, 100, 20);
        square.rooms.place(next, 100, 0, 100, 20);
        square.rooms.setCollisions(next, way.equals("edge to collisions"));
        if (!way.startsWith("edge")) {
            square.rooms.setLayout(
                    court,
                    AIR.toBuilder().sensor(0, Shape.rectangle(99.5, 0, 0.5, 20)).build());
        }
        if (way.startsWith("portal")) {
            square.rooms.portal(court, 0, way.equals("portal") ? next : court, 50, 10, 0);
        } else if (way.equals("sensor")) {
            square.rooms.bind(court, 0, square.world.create());
        }
        square.flights.onArrival(arrival -> {
            if (arrival.kind() != Arrival.Kind.RESTED) {
                square.log.add(square.simulation.tick() + " " + arrival.kind());
            }
        });
        return court;
    }

    @ParameterizedTest
    @ValueSource(strings = {"edge", "edge to collisions", "portal", "portal within", "sensor"})
    void aBallThatIsStoppedOnItsWayOutNeverGetsThere(String way) {
        Square square = court(Fidelity.builder());
        int court = wayOut(square, way);
        square.people(0.5);
        square.person("beyond the target", court, 98, 10);
        ball(square, 51, 0); // At the portal's other end.
        int target = ball(square, 96, 0);
        int fast = square.named("fast");
        square.flights.launch(
                fast, court, new Body().at(92, 10).velocity(600, 0).radius(1));

        square.run(1);

        assertThat(square.log).containsExactly("1 collision");
        assertThat(square.flights.body(target, new Body()).vx).isBetween(600 - 1e-9, 600 + 1e-9);
        square.run(3);
        assertThat(square.rooms.roomOf(fast)).isEqualTo(court);
        assertThat(square.flights.body(fast, new Body()).x).isBetween(94 - 1e-9, 94 + 1e-9);
    }

    @Test
    void aBallHitsWhatLiesInThePortalsMouthAndNothingUnderItsJump() {
        Square square = court(Fidelity.builder());
        wayOut(square, "portal within");
        ball(square, 70, 0);
        ball(square, 92, 600);
        square.run(1);
        assertThat(square.log).containsExactly("1 PORTAL");

        ball(square, 99.8, 0);
        int fast = ball(square, 92, 600);
        square.run(1);

        assertThat(square.flights.body(fast, new Body()).x).isBetween(97.8 - 1e-9, 97.8 + 1e-9);
    }

    /** Unlike {@link Ballistics}, it goes a whole step beyond an edge. What collides stops. */
    private static final class Gliding implements Motion<Layout> {
        @Override
        public Class<Layout> layoutType() {
            return Layout.class;
        }

        @Override
        public void step(Layout layout, Body body, Step step) {
            body.x += body.vx;
            if (body.x >= 100) {
                step.exit();
            }
        }

        @Override
        public boolean collide(Body first, Body second) {
            boolean moving = first.vx != second.vx;
            first.vx = 0;
            second.vx = 0;
            return moving;
        }
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aShotHitsWhatLiesJustBeyondAnEdge(Level level) {
        Square square = new Square(level, Fidelity.builder().motion(new Gliding()));
        int west = square.rooms.create("west", AIR);
        int court = square.rooms.create("court", AIR);
        square.rooms.place(west, 0, 0, 100, 20);
        square.rooms.place(court, 100, 0, 100, 20);
        square.rooms.setCollisions(court, true);
        ball(square, 6, 0);
        var launcher = square.flights.launcher(
                west, new Body().at(64, 10).velocity(16, 0).radius(1));

        for (int round = 0; round < 3; round++) { // The later shots follow a known course.
            int shot = square.flights.launchLight(launcher, 0);
            square.run(3);

            assertThat(square.rooms.roomOf(shot)).isEqualTo(court);
            assertThat(square.flights.body(shot, new Body()).x).isEqualTo(4);
            square.world.delete(shot);
        }
    }

    @Test
    void aRoomCanHaveCollisionsAtTheEndOfATickOnly() {
        Square square = court(Fidelity.builder().collideAtTickEnd("court"::equals));
        ball(square, 15, 0);
        ball(square, 10, 600);

        square.run(3);

        assertThat(square.log).isEmpty();
    }

    @Test
    void tooManyTouchingPairsAreRefusedUntilTheyAreFewer() {
        Square square = court(Fidelity.builder());
        int[] heap = IntStream.range(0, 2897).map(i -> ball(square, 50, 0)).toArray();
        ball(square, 15, 0);
        ball(square, 0, 600);

        refused(() -> square.run(1), "4194304 pairs");
        IntStream.of(heap).forEach(square.world::delete);
        square.run(1);

        assertThat(square.log).containsExactly("2 collision");
    }
}
