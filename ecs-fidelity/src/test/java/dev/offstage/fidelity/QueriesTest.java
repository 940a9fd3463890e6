package dev.offstage.fidelity;

import static dev.offstage.fidelity.Level.REAL;
import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.artemis.utils.IntBag;
import dev.offstage.fidelity.motion.Body;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Way.class)
class QueriesTest {
    @Parameter
    Way way;

    @ParameterizedTest
    @EnumSource(Level.class)
    void aFlightIsOnItsParabolaNowAndBetweenTicksAndAskingChangesNothing(Level level) {
        Range range = Range.at(level, way);
        int ball = range.launch(range.room("a", empty().gravity(0, 10)), shot());
        range.run(300);
        long digest = range.simulation.digest();

        assertThat(range.body(ball).y).isCloseTo(300 + 0.5 * 10 * 5 * 5, within(1e-9));
        assertThat(range.flights.body(ball, 0.25, new Body()).x).isCloseTo(310.25, within(1e-9));
        assertThat(range.flights.body(ball, -1, new Body()).y)
                .isCloseTo(300 + 0.5 * 10 * Math.pow(299 / 60.0, 2), within(1e-9));
        assertThat(range.flights.body(ball, -0.25, new Body()).x).isCloseTo(309.75, within(1e-9));
        assertThat(range.simulation.digest()).isEqualTo(digest);
    }

    @Test
    void aPortalIsNotDrawnAsAStreak() {
        Range range = Range.at(REAL, way);
        int room = range.room("a", empty().sensor(0, barAt(10)));
        range.rooms.portal(room, 0, room, 500, 500, 0);
        int ball = range.launch(room, shot());
        range.run(9);
        assertThat(range.flights.body(ball, 0.9, new Body()).x).isBetween(19.0, 20.0);
        range.run(1);
        assertThat(range.flights.body(ball, -0.9, new Body()).x).isBetween(498.0, 500.0);
    }

    @Test
    void aPredictionComesTrueThroughFansPortalsAndRefusals() {
        Range range = new Range(way);
        int a = range.room(
                "a",
                empty().sensor(0, barAt(10)).field(barAt(20), 300, 50, 7, 3).sensor(1, barAt(60)));
        int b = range.room("b", empty().sensor(0, barAt(400)));
        range.target(a, 0);
        range.rooms.portal(a, 1, b, 20, 20, 10);
        int sink = range.sink(b, 0);
        range.run(4);
        long digest = range.simulation.digest();

        Prediction prediction = range.flights.predict(a, shot(), 1000, recipient -> recipient == sink);
        assertThat(range.simulation.digest()).isEqualTo(digest);
        assertThat(range.flights.predict(a, shot(), 1000).ticks())
                .as("the first sensor")
                .isEqualTo(10);
        assertThat(range.flights.predict(a, shot(), 9).kind()).isEqualTo(Arrival.Kind.EXPIRED);

        int ball = range.launch(a, shot());
        range.run(prediction.ticks() - 1);
        List<Prediction.Point> path = prediction.path();
        assertThat(path.get(path.size() - 2))
                .isEqualTo(new Prediction.Point(b, range.body(ball).x, range.body(ball).y));
        range.run(1);
        assertThat(range.simulation.isAlive(ball)).isFalse();
        assertThat(prediction.recipient()).isEqualTo(sink);
        assertThat(prediction.room()).isEqualTo(b);
        assertThat(prediction.strokes()).hasSize(2);
    }

    @Test
    void aRoomListsItsLivingEntitiesInStableIdOrder() {
        Range range = new Range(way);
        int room = range.room("a", empty());
        int[] made = IntStream.range(0, 4).map(i -> range.world.create()).toArray();
        range.flights.launch(made[2], room, shot());
        range.rooms.join(made[0], room);
        range.rooms.join(made[3], room);
        range.flights.launch(made[1], room, shot());
        range.world.delete(made[3]);

        IntBag all = range.rooms.entities(room, new IntBag());
        assertThat(Arrays.copyOf(all.getData(), all.size())).containsExactly(made[0], made[1], made[2]);
        assertThat(range.flights.in(room, all).size()).isEqualTo(2);
        assertThat(range.rooms.roomOf(made[3])).isEqualTo(-1);
    }
}
