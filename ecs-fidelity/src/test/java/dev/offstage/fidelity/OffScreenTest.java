package dev.offstage.fidelity;

import static dev.offstage.fidelity.Level.ABSTRACT;
import static dev.offstage.fidelity.Level.PHYSICS;
import static dev.offstage.fidelity.Level.REAL;
import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.artemis.utils.IntBag;
import dev.offstage.core.Alarm;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.ballistics.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults that off-screen simulations are known for. A source, a relay and a sink stand in three rooms in a row. */
@ParameterizedClass
@EnumSource(Way.class)
class OffScreenTest {
    private final Range range;
    private final int[] row = new int[3];
    private final int relay;
    private final Alarm produce;
    private final List<Long> deliveries = new ArrayList<>();
    private int produced;

    OffScreenTest(Way way) {
        range = new Range(way);
        for (int i = 0; i < 3; i++) {
            row[i] = range.room("room" + i, layout());
            range.rooms.place(row[i], 50.25 * i, 0, 50.25, 600);
        }
        relay = range.target(row[1], 0);
        int sink = range.target(row[2], 0);
        range.flights.onArrival(arrival -> {
            if (arrival.kind() == Arrival.Kind.SENSOR) {
                range.world.delete(arrival.entity());
                if (arrival.recipient() == relay) {
                    range.launch(row[1], shot().at(35, 300));
                } else if (arrival.recipient() == sink) {
                    deliveries.add(range.simulation.tick());
                }
            }
        });
        produce = range.simulation.alarm("produce", this::produce);
    }

    private static Layout.Builder layout() {
        return Layout.builder(50.25, 600).sensor(0, barAt(10));
    }

    private void produce(int source) {
        range.launch(row[0], shot());
        produced++;
        produce.set(source, range.simulation.tick() + 10);
    }

    /** Runs the chain, and expects each product to take 60 ticks to the relay and 35 more to the sink. */
    private void expectSteadyDeliveries(IntConsumer beforeTick) {
        produce.set(row[0], 10);
        for (int tick = 0; tick < 500; tick++) {
            beforeTick.accept(tick);
            range.run(1);
            int flying = Arrays.stream(row)
                    .map(room -> range.flights.in(room, new IntBag()).size())
                    .sum();
            assertThat(flying + deliveries.size()).as("goods at tick %d", tick).isEqualTo(produced);
        }
        assertThat(deliveries)
                .isEqualTo(
                        IntStream.rangeClosed(1, 40).mapToObj(i -> 10L * i + 95).toList());
    }

    @Test
    void aRelayForwardsGoodsUnwatched() {
        expectSteadyDeliveries(tick -> range.rooms.focus(row[0], row[2]));
    }

    @Test
    void outputKeepsItsRateOnceThePlayerLeaves() {
        range.rooms.focus(row[0]);
        expectSteadyDeliveries(tick -> range.rooms.focus(tick < 203 ? new int[] {row[0]} : new int[0]));
    }

    @Test
    void whatLeavesASourceOffScreenIsDelivered() {
        expectSteadyDeliveries(tick -> {});
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aChainRunsBetweenRealAndAbstractRoomsEitherWay(int watched) {
        expectSteadyDeliveries(tick -> range.rooms.focus(row[watched]));
    }

    @Test
    void aProjectileFliesOnIntoAnAbstractRoom() {
        range.rooms.focus(row[0]);
        int ball = range.launch(row[0], shot());
        range.run(50);
        assertThat(range.rooms.roomOf(ball)).isEqualTo(row[1]);
        assertThat(range.body(ball).x).isCloseTo(60 - 50.25, within(1e-4));
    }

    @Test
    void leavingRightAfterALaunchLosesNothing() {
        expectSteadyDeliveries(tick -> range.rooms.focus(tick % 10 == 9 ? row[0] : row[2]));
    }

    @Test
    void leavingRightAfterAnEditLosesNothing() {
        expectSteadyDeliveries(tick -> {
            range.rooms.focus(row[0]);
            if (tick % 151 == 15) {
                range.rooms.setLayout(
                        row[0], layout().wall(Shape.circle(5, 5, tick / 100.0)).build());
            }
            if (tick % 151 >= 15) {
                range.rooms.focus();
            }
        });
    }

    @Test
    void aLifetimeRunsOnThroughEverySwitch() {
        int room = range.room("void", empty());
        range.launch(room, shot(), 300);
        for (int tick = 0; tick < 400; tick++) {
            range.rooms.pin(room, List.of(ABSTRACT, PHYSICS, REAL).get(tick % 3));
            range.run(1);
        }
        assertThat(range.log).containsExactly("300 EXPIRED");
    }

    @Test
    void goodsInTransitNeitherSpillNorDoubleWhenTheirRoomComesAndGoes() {
        expectSteadyDeliveries(tick -> {
            range.rooms.focus(row);
            range.rooms.focus();
            range.rooms.focus(tick / 37 % 2 == 0 ? row : new int[0]);
        });
    }

    @Test
    void flippingBetweenTwoRoomsOnEveryTickChangesNothing() {
        expectSteadyDeliveries(tick -> range.rooms.focus(row[tick % 2]));
    }

    @ParameterizedTest
    @EnumSource(Level.class)
    void aFlightIsNotDeliveredToTheNextOwnerOfItsRecipientsId(Level level) {
        range.rooms.pinAll(level);
        range.launch(row[0], shot());
        range.run(100);
        range.log.clear();
        range.launch(row[0], shot());
        range.run(50);

        range.world.delete(relay);
        range.run(1);
        int[] heirs = IntStream.range(0, 5).map(i -> range.world.create()).toArray();
        range.run(100);

        assertThat(heirs).contains(relay);
        assertThat(range.log).containsExactly("141 CROSSED", "191 CROSSED", "210 SENSOR");
    }
}
