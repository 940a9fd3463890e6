package dev.offstage.core.internal.ids;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IdRingTest {
    private final IdAllocator ids = new IdAllocator();
    private final IdBlock.Queue state = ids.main().queue();

    @Test
    void nothingIsClaimedUntilItIsNeeded() {
        assertThat(List.of(ids.allocate(), ids.allocate())).containsExactly(0, 1);
        assertThat(List.of(ids.allocateInRing(), ids.allocateInRing())).containsExactly(2, 3);
        assertThat(ids.allocate()).isEqualTo(66);
        assertThat(List.of(ids.stableId(3), ids.stableId(66))).containsExactly(4L, 5L);
    }

    @Test
    void idsComeRoundInTurnPassingThoseThatAreTaken() {
        IntStream.range(0, 64).forEach(i -> ids.allocateInRing());
        IntStream.of(60, 7, 5).forEach(entity -> ids.free(entity, false));
        assertThat(IntStream.range(0, 4).map(i -> ids.allocateInRing())).containsExactly(5, 7, 60, 64);
    }

    @Test
    void anIdFreedBetweenTicksWaitsForTheNextAndNeverJoinsTheQueue() {
        IntStream.range(0, 64).forEach(i -> ids.allocateInRing());
        ids.free(0, true);
        ids.free(1, false);
        ids.free(2, true);
        assertThat(ids.allocateInRing()).isEqualTo(1);
        ids.releaseParked();
        assertThat(ids.allocate()).isEqualTo(64);
        assertThat(ids.allocateInRing()).isEqualTo(2);
    }

    @Test
    void theRingStaysNearTheNumberAliveAndNeverGivesAnIdTwice() {
        Random random = new Random(1);
        Queue<Integer> passing = new ArrayDeque<>();
        List<Integer> ordinary = new ArrayList<>();
        Set<Integer> taken = new HashSet<>();
        for (int i = 0; i < 300_000; i++) {
            if (random.nextInt(1000) == 0) {
                ordinary.add(ids.allocate());
            }
            int entity = ids.allocateInRing();
            assertThat(taken.add(entity) && IdRing.contains(state, entity)).isTrue();
            if (random.nextInt(500) > 0) {
                passing.add(entity);
            }
            if (passing.size() > 20_000) {
                taken.remove(passing.peek());
                ids.free(passing.remove(), false);
            }
        }
        assertThat(ordinary).noneMatch(entity -> IdRing.contains(state, entity));
        assertThat(state.ringBounds.length).isGreaterThan(10);
        assertThat(state.fresh).isBetween(taken.size(), 3 * taken.size() / 2);
        assertThat(IdRing.isPossible(state, 0)).isTrue();
    }

    @Test
    void aStateThatNoRingCouldHaveIsToldApart() {
        state.fresh = 100;
        assertThat(possible(15, 20, 10, 20, 30, 100)).isTrue();
        assertThat(possible(25, 20, 10, 20, 30, 100)).isFalse();
        assertThat(possible(15, 30, 10, 20, 30, 100)).isFalse();
        assertThat(possible(15, 20, 10, 20, 30, 101)).isFalse();
        assertThat(possible(15, 20, 10, 20, 19, 100)).isFalse();
        assertThat(possible(15, 20, 9, 20)).isFalse();
        assertThat(possible(15, 20, 10, 20, 30)).isFalse();
        assertThat(possible(0, 0)).isFalse();
    }

    private boolean possible(int next, int limit, int... bounds) {
        state.ringNext = next;
        state.ringLimit = limit;
        state.ringBounds = bounds;
        return IdRing.isPossible(state, 10);
    }
}
