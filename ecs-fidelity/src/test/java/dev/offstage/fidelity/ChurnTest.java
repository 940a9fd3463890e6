package dev.offstage.fidelity;

import static dev.offstage.fidelity.Range.barAt;
import static dev.offstage.fidelity.Range.empty;
import static dev.offstage.fidelity.Range.shot;
import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.fidelity.ballistics.Layout;
import org.junit.jupiter.api.Test;

/** An abstract room that is edited again and again is stepped only where that is cheaper than looking its legs up. */
class ChurnTest {
    private final Range range = new Range(Way.LIGHT_FROM_A_LAUNCHER);
    private final int room = range.room("a", empty());

    /** Shoots on every tick at a wall that is {@code leg} ticks away, while a door behind it opens and shuts. */
    private long stepsOf(int ticks, int leg, int period) {
        Layout open = empty().wall(barAt(leg)).build();
        Layout shut = open.toBuilder().wall(barAt(leg + 50)).build();
        return range.stepsDuring(() -> {
            for (int tick = 0; tick < ticks; tick++) {
                range.rooms.setLayout(room, tick / period % 2 == 0 ? open : shut);
                range.launch(room, shot());
                range.run(1);
            }
        });
    }

    @Test
    void aDoorOnASlowRhythmCostsNoStepsOnceItsLegsAreKnown() {
        stepsOf(240, 60, 30);

        assertThat(stepsOf(240, 60, 30)).isZero();
    }

    @Test
    void theSameDoorAmongLongLegsHasEachFlightSteppedOnceATick() {
        stepsOf(600, 250, 30);

        assertThat(stepsOf(120, 250, 30)).isEqualTo(120 * 250);
    }

    @Test
    void soDoesADoorThatMovesOnEveryOtherTick() {
        stepsOf(240, 60, 2);

        assertThat(stepsOf(240, 60, 2)).isEqualTo(240 * 60);
    }
}
