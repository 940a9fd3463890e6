package dev.offstage.benchmarks.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.offstage.fidelity.Level;
import org.junit.jupiter.api.Test;

/** The colony's scenes do the same work. */
class ColonyTest {
    private static Colony after(int ticks, Colony.Way way, Level level) {
        Colony colony = Colony.of(40, way, level);
        colony.run(ticks);
        return colony;
    }

    @Test
    void walkersOnAlarmsTravelAboutAsMuchAndMeetingsChangeNobodysWay() {
        Colony byHand = after(Colony.DAY, Colony.Way.ALARMS, Level.ABSTRACT);
        Colony walking = after(Colony.DAY, Colony.Way.WALKERS, Level.ABSTRACT);
        Colony meeting = after(Colony.DAY, Colony.Way.MEETINGS, Level.ABSTRACT);

        assertThat(byHand.trips).isCloseTo(walking.trips, withinPercentage(10));
        assertThat(byHand.crossings).isCloseTo(walking.crossings, withinPercentage(10));
        assertThat(meeting.crossings).isEqualTo(walking.crossings);
        assertThat(meeting.meetings).isGreaterThan(meeting.crossings);
        assertThat(meeting.thresholds).isGreaterThan(500);
    }

    @Test
    void physicsFindsTheSameMeetings() {
        assertThat(after(9000, Colony.Way.MEETINGS, Level.PHYSICS).digest())
                .isEqualTo(after(9000, Colony.Way.MEETINGS, Level.ABSTRACT).digest());
    }
}
