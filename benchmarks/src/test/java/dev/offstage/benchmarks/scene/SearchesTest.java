package dev.offstage.benchmarks.scene;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The scenes on searches do what their rows say. */
class SearchesTest {
    @Test
    void onlyTheGoalsThatAreCutOffAreUnreachable() {
        assertThat(Searches.nextDoor(8).getAsLong()).isPositive();
        assertThat(Searches.onOneFloor(false).getAsLong()).isEqualTo(30);
        assertThat(Searches.lockedHut(8).getAsLong()).isEqualTo(-1);
        assertThat(Searches.shutBorder(8).getAsLong()).isEqualTo(-1);
        assertThat(Searches.onOneFloor(true).getAsLong()).isEqualTo(-1);
    }

    @Test
    void bothSidesOfARowGoAsFar() {
        assertThat(Searches.plainSearch(8).getAsLong()).isEqualTo(14);
        assertThat(Searches.firstWalk(8).getAsLong()).isBetween(14 * 110L, 14 * 180L);
        assertThat(Searches.tileEdit(100).getAsLong())
                .isPositive()
                .isEqualTo(Searches.tileEdit(10).getAsLong());
    }
}
