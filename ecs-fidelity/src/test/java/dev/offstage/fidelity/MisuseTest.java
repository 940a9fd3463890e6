package dev.offstage.fidelity;

import static dev.offstage.fidelity.Level.ABSTRACT;
import static dev.offstage.fidelity.Level.REAL;
import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.fidelity.motion.Body;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Misuse is refused with its fix, or taken safely, and never corrupts the world. */
class MisuseTest {
    private final Range range = new Range();
    private final Rooms rooms = range.rooms;
    private final Flights flights = range.flights;
    private final int room = range.room("cave", empty().sensor(0, barAt(10)).wall(barAt(20)));
    private final int ball = range.launch(room, shot());

    private void refused(Runnable misuse, String message) {
        long digest = range.simulation.digest();
        assertThatThrownBy(misuse::run).isInstanceOf(OffstageException.class).hasMessageContaining(message);
        assertThat(range.simulation.digest()).isEqualTo(digest);
    }

    private void theBallStillLands() {
        range.run(30);
        assertThat(range.log).containsExactly("20 DESTROYED");
    }

    @Test
    void aSystemOfTheHighestPriorityCanMakeRoomsAsItStarts() {
        BaseSystem early = new BaseSystem() {
            @Override
            protected void initialize() {
                world.getSystem(Rooms.class).create("lobby");
            }

            @Override
            protected void processSystem() {}
        };
        World world = new World(new WorldConfigurationBuilder()
                .with(WorldConfigurationBuilder.Priority.HIGHEST, early)
                .with(Fidelity.builder().build())
                .build());
        world.process();
        assertThat(world.getSystem(Rooms.class).find("lobby")).isNotNegative();
    }

    @Test
    void anUnknownRoomIsRefused() {
        for (int unknown : new int[] {-1, ball, Integer.MAX_VALUE}) {
            refused(() -> flights.launch(ball, unknown, shot()), "Rooms.create or Rooms.find");
            refused(() -> rooms.join(ball, unknown), "not a room");
            refused(() -> rooms.focus(room, unknown), "not a room");
            refused(() -> rooms.portal(room, 0, unknown, 0, 0, 0), "not a room");
            refused(() -> rooms.setLayout(unknown, empty().build()), "not a room");
        }
        assertThat(rooms.level(room)).isEqualTo(ABSTRACT);
        theBallStillLands();
    }

    @Test
    void aDeadOrOutsideEntityIsRefused() {
        int dead = range.launch(room, shot());
        range.world.delete(dead);
        for (int entity : new int[] {dead, -1, Integer.MAX_VALUE}) {
            refused(() -> flights.launch(entity, room, shot()), "Simulation.isAlive");
            refused(() -> rooms.join(entity, room), "Simulation.isAlive");
            refused(() -> rooms.bind(room, 0, entity), "Simulation.isAlive");
            refused(() -> flights.push(entity, 1, 1), "Flights.isFlying");
            assertThat(rooms.roomOf(entity)).isEqualTo(-1);
        }
        int camera = range.simulation.createOutside();
        refused(() -> rooms.join(camera, room), "outside the simulation");
        refused(() -> rooms.join(room, room), "it is a room");
        theBallStillLands();
    }

    @Test
    void badValuesAreRefused() {
        refused(() -> flights.launch(ball, room, shot().at(Double.NaN, 0)), "finite");
        refused(() -> flights.launch(ball, room, shot().radius(-1)), "radius");
        refused(() -> flights.launch(ball, room, shot(), 0), "lifetime");
        refused(() -> flights.push(ball, Double.POSITIVE_INFINITY, 0), "finite");
        refused(() -> flights.body(ball, 1.5, new Body()), "from -1 to 1");
        refused(() -> flights.predict(room, shot(), 0), "prediction");
        refused(() -> rooms.create("cave", empty().build()), "already a room named cave");
        refused(() -> rooms.create("bare"), "needs a layout");
        refused(() -> rooms.setLayout(room, empty()), "Layout$Builder");
        refused(() -> rooms.layout(room, String.class), "not a java.lang.String");
        refused(() -> rooms.place(room, 0, 0, 0, 10), "size above 0");
        refused(() -> rooms.bind(room, -1, ball), "slot");
        refused(() -> Fidelity.builder().linger(-1), "linger");
        refused(() -> Facet.of(Levels.only(REAL), Aspect.all(), Flight.class), "aspect instead");
        theBallStillLands();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRoomTakesItsEntitiesWithItHoweverItIsDeleted(boolean properly) {
        int other = range.room("other", empty().sensor(0, barAt(5)));
        rooms.portal(other, 0, room, 10, 10, 0);
        int passing = range.launch(other, shot());
        rooms.focus(room);
        range.run(2);
        if (properly) {
            rooms.remove(room);
        } else {
            range.world.delete(room);
        }
        range.run(1);
        int heir = range.room("cave", empty());
        range.run(30);

        assertThat(heir).isEqualTo(room);
        assertThat(rooms.level(heir)).isEqualTo(ABSTRACT);
        assertThat(range.simulation.isAlive(ball)).isFalse();
        assertThat(rooms.roomOf(passing)).isEqualTo(other);
        assertThat(range.log).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aDeletedFlightsWakeUpDoesNotReachTheNextOwnerOfItsId(Level level) {
        rooms.pinAll(level);
        range.run(5);
        range.world.delete(ball);
        range.run(1);
        assertThat(range.launch(room, shot())).isEqualTo(ball);
        range.run(30);
        assertThat(range.log).containsExactly("26 DESTROYED");
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aFlightWhoseComponentIsRemovedByHandHasLeftItsRoom(Level level) {
        rooms.pinAll(level);
        range.run(5);
        range.world.getMapper(Flight.class).remove(ball);
        assertThat(flights.in(room, new IntBag()).size()).isZero();
        assertThat(rooms.roomOf(ball)).isEqualTo(-1);
        range.run(30);
        assertThat(range.log).isEmpty();
    }

    @Test
    void aListenerMayRemoveWhatALaterArrivalConcerns() {
        int target = range.target(room, 0);
        int second = range.launch(room, shot());
        range.launch(room, shot());
        flights.onArrival(arrival -> {
            if (arrival.kind() == Arrival.Kind.SENSOR) {
                range.world.delete(second);
                range.world.delete(target);
            }
        });
        range.run(30);
        assertThat(range.log).containsExactly("10 SENSOR", "20 DESTROYED", "20 DESTROYED");
    }

    @Test
    void aListenerMaySaveADestroyedFlightByLaunchingItAgain() {
        flights.onArrival(arrival -> flights.launch(arrival.entity(), room, shot()));
        range.run(45);
        assertThat(range.log).containsExactly("20 DESTROYED", "40 DESTROYED");
        assertThat(flights.isFlying(ball)).isTrue();
    }
}
