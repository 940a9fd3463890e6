package dev.offstage.fidelity;

import static dev.offstage.fidelity.Level.ABSTRACT;
import static dev.offstage.fidelity.Level.PHYSICS;
import static dev.offstage.fidelity.Level.REAL;
import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.fidelity.ballistics.Ballistics;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.fidelity.motion.Body;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What could blow up stays bounded. Cost is counted in steps, entries and bytes, never in time. */
@ParameterizedClass
@EnumSource(Way.class)
class BoundsTest {
    private final Way way;
    private final Range range;

    BoundsTest(Way way) {
        this.way = way;
        range = new Range(way);
    }

    private void shootEveryTick(int room, int ticks) {
        for (int i = 0; i < ticks; i++) {
            range.launch(room, shot(), 400);
            range.run(1);
        }
    }

    @Test
    void aWarmAbstractRoomMakesNoStepsEvenForRefusalsAndExpiry() {
        int room = range.room("a", empty().sensor(0, barAt(20)).mirror(barAt(300), 1));
        range.target(room, 0);
        shootEveryTick(room, 500);
        assertThat(range.stepsDuring(() -> shootEveryTick(room, 500))).isZero();
        assertThat(range.log).contains("900 SENSOR", "900 EXPIRED");
    }

    @Test
    void equalRoomsShareTheirLegsAndADoorThatClosesAgainFindsItsOldOnes() {
        int a = range.room("a", empty().wall(barAt(20)));
        int b = range.room("b", empty().wall(barAt(20)));
        shootEveryTick(a, 1);
        range.rooms.setLayout(b, empty().build());
        range.rooms.setLayout(b, empty().wall(barAt(20)).build());

        assertThat(range.rooms.layoutIndex(b)).isEqualTo(range.rooms.layoutIndex(a));
        assertThat(range.stepsDuring(() -> shootEveryTick(b, 50))).isZero();
    }

    @Test
    void anEditThatChangesNothingCostsNothing() {
        int room = range.room("a", empty().wall(barAt(200)));
        shootEveryTick(room, 100);
        long digest = range.simulation.digest();
        assertThat(range.stepsDuring(() ->
                        range.rooms.setLayout(room, empty().wall(barAt(200)).build())))
                .isZero();
        assertThat(range.simulation.digest()).isEqualTo(digest);
    }

    @Test
    void aRoomWithATogglingDoorCostsNoMoreThanPhysicsAndSleepsAgainAfterwards() {
        int room = range.room("a", empty());
        Runnable toggling = () -> {
            for (int i = 0; i < 100; i++) {
                range.rooms.setLayout(room, empty().wall(barAt(200 + i % 2)).build());
                range.launch(room, shot().at(10, 1 + range.simulation.tick() / 10.0));
                range.run(10);
            }
        };
        toggling.run();
        long abstractSteps = range.stepsDuring(toggling);
        range.rooms.pinAll(PHYSICS);
        assertThat(abstractSteps).isLessThanOrEqualTo(range.stepsDuring(toggling));

        range.rooms.pinAll(ABSTRACT);
        shootEveryTick(room, 400);
        assertThat(range.stepsDuring(() -> shootEveryTick(room, 100))).isZero();
    }

    @Test
    void oneOffLegsDoNotEvictUsefulOnes() {
        Range small = new Range(way, Fidelity.builder().memoCapacity(64));
        int room = small.room("a", empty().wall(barAt(2)));
        Runnable useful = () -> {
            IntStream.range(0, 40).forEach(i -> small.launch(room, shot().at(10, 1 + i)));
            small.run(3);
        };
        useful.run();
        useful.run();
        IntStream.range(0, 900).forEach(i -> small.launch(room, shot().at(10, 100 + i / 2.0)));
        small.run(3);

        assertThat(small.stepsDuring(useful)).isZero();
    }

    @Test
    void aFullMemoEvictsAndStillGivesTheRightLegs() {
        Range small = new Range(Fidelity.builder().memoCapacity(32));
        int room = small.room("a", empty().wall(barAt(100)));
        List<String> expected = new ArrayList<>();
        for (int shot = 0; shot < 600; shot++) {
            int headStart = shot / 3 % 90;
            small.launch(room, shot().at(10 + headStart, 300));
            expected.add(small.simulation.tick() + 100 - headStart + " DESTROYED");
            small.run(100);
        }
        assertThat(small.log).isEqualTo(expected);
        assertThat(small.flights.counters().memoSize()).isEqualTo(32);
        assertThat(small.flights.counters().evictions()).isGreaterThan(100);
        assertThat(small.flights.counters().hits()).isGreaterThan(150);
    }

    @Test
    void onlyTheFansThatALegMeetsAreInItsKey() {
        Layout.Builder layout =
                empty().wall(barAt(40)).field(barAt(5), 0, 6, 3, 1).field(barAt(20), 0, 6, 5, 2);
        for (int period : new int[] {7, 11, 13, 17, 19}) {
            layout.field(Shape.rectangle(0, 0, 600, 100), 0, 600, period, 1);
        }
        int room = range.room("a", layout);
        shootEveryTick(room, 300);
        assertThat(range.flights.counters().misses()).isEqualTo(3 * 5);
    }

    @Test
    void legsThroughManyCoprimeFansAreProbedAndNotKept() {
        Layout.Builder layout = empty().wall(barAt(40));
        for (int period : new int[] {7, 11, 13, 17, 19}) {
            layout.field(barAt(5), 0, 6, period, 1);
        }
        shootEveryTick(range.room("a", layout), 100);
        assertThat(range.flights.counters().memoSize()).isZero();
    }

    @Test
    void aLoopOfPortalsPassesOneAStep() {
        int room = range.room("a", empty().sensor(0, barAt(5)));
        range.rooms.portal(room, 0, room, 10, 300, 0);
        range.launch(room, shot().velocity(1e5, 0), 50);
        range.run(60);
        assertThat(range.log).hasSize(51).startsWith("1 PORTAL", "2 PORTAL").endsWith("50 PORTAL", "50 EXPIRED");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aRestingBodySleepsUntilAnEditOrItsExpiry(Level level) {
        range.rooms.pinAll(level);
        Layout.Builder floor = empty().gravity(0, 600).mirror(Shape.rectangle(0, 400, 600, 10), 0.3);
        int room = range.room("a", floor);
        range.launch(room, shot(), 6000);
        range.launch(room, shot());
        range.run(300);

        assertThat(range.stepsDuring(() -> range.run(5700))).isZero();
        range.rooms.setLayout(room, empty().gravity(0, 600).build());
        range.run(100);

        assertThat(range.log).hasSize(4).endsWith("6000 EXPIRED", "6050 LOST");
        assertThat(range.log.get(0)).endsWith("RESTED");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aWarmTickAllocatesNothing(Level level) {
        World world = new World(new WorldConfigurationBuilder()
                .with(Fidelity.builder().motion(new Ballistics()).build())
                .build());
        Rooms rooms = world.getSystem(Rooms.class);
        Flights flights = world.getSystem(Flights.class);
        int a = rooms.create(
                "a", empty().sensor(0, barAt(9)).field(barAt(3), 0, 9, 4, 2).build());
        int b = rooms.create("b", empty().mirror(barAt(5), 1).build());
        rooms.portal(a, 0, b, 10, 300, 10);
        rooms.setCollisions(b, level == REAL);
        rooms.pinAll(level);
        Body shot = shot();
        int c = rooms.create("c", empty().build());
        Launcher inA = flights.launcher(a, shot, 60);
        Launcher inC = flights.launcher(c, shot, 60);
        Layout[] door = {empty().build(), empty().wall(barAt(30)).build()};
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();

        long least = Long.MAX_VALUE;
        for (int round = 0; round < 10; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int tick = 0; tick < 500; tick++) {
                int room = tick % 4 == 0 ? c : a;
                switch (way) {
                    case ORDINARY -> flights.launch(world.create(), room, shot, 60);
                    case ORDINARY_FROM_A_LAUNCHER -> flights.launch(world.create(), room == a ? inA : inC);
                    case LIGHT -> flights.launchLight(room, shot, 60, tick);
                    case LIGHT_FROM_A_LAUNCHER -> flights.launchLight(room == a ? inA : inC, tick);
                }
                rooms.setLayout(c, door[tick / 25 % 2]);
                world.process();
            }
            least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        assertThat(least).isZero();
    }
}
