package dev.offstage.core.internal.tick;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimingWheelTest {
    private static final int ENTITIES = 3000;

    private final long[] due = new long[ENTITIES];
    private final long[] orders = new Random(1).longs(ENTITIES, 1, 1L << 40).toArray();
    private final TimingWheel wheel = new TimingWheel((entity, key, order, tick) -> due[entity] == tick);

    private void set(int entity, long tick) {
        due[entity] = tick;
        wheel.add(tick, orders[entity], entity, entity % 3);
    }

    /** As an owner does it, which passes over stale entries and twins. */
    private List<Integer> wake(long tick) {
        List<Integer> woken = new ArrayList<>();
        DueList list = wheel.take(tick);
        for (int i = 0; i < list.size(); i++) {
            int entity = list.entity(i);
            assertThat(List.of(list.order(i), list.key(i))).isEqualTo(List.of(orders[entity], entity % 3));
            if (due[entity] == tick) {
                due[entity] = 0;
                woken.add(entity);
            }
        }
        return woken;
    }

    /** Only the entities that a restore changes are added again, so the others must survive going back, by laps too. */
    @ParameterizedTest
    @ValueSource(ints = {5, 300, 10_000})
    void itWakesWhatIsDueInOrderHoweverOftenItGoesBack(int farthest) {
        Random random = new Random(farthest);
        long now = 100_000;
        wheel.moveTo(now);
        int woken = 0;
        for (int step = 0; step < 12_000; step++) {
            for (int i = random.nextInt(step % 100 == 0 ? 900 : 4); i > 0; i--) {
                set(random.nextInt(ENTITIES), now + 1 + random.nextInt(farthest));
            }
            if (random.nextInt(2500) == 0) {
                now -= random.nextInt(random.nextBoolean() ? 10 : 9000);
                wheel.moveTo(now);
            }
            long tick = ++now;
            List<Integer> expected = IntStream.range(0, ENTITIES)
                    .filter(entity -> due[entity] == tick)
                    .boxed()
                    .sorted(Comparator.comparingLong(entity -> orders[entity]))
                    .toList();
            assertThat(wake(tick)).isEqualTo(expected);
            woken += expected.size();
        }
        assertThat(woken).isGreaterThan(1000);
        assertThat(wheel.size()).isLessThan(3 * ENTITIES);
    }

    @Test
    void anEntryThatComesRoundALapEarlyStays() {
        wheel.moveTo(5000);
        set(1, 5010);
        wheel.moveTo(900);

        assertThat(IntStream.rangeClosed(901, 6000).filter(tick -> !wake(tick).isEmpty()))
                .containsExactly(5010);
    }

    @Test
    void anEntrySurvivesGoingBackByBillionsOfTicks() {
        long late = 5_000_000_000L;
        wheel.moveTo(late);
        set(1, late + 10);
        for (long tick = late; tick >= 0; tick -= late / 10) {
            wheel.moveTo(tick);
        }

        assertThat(wheel.nextDue()).isEqualTo(late + 10);
        wheel.moveTo(late + 9);
        assertThat(wake(late + 10)).containsExactly(1);
    }

    @Test
    void itKnowsTheNextTickWithAnEntry() {
        Random random = new Random(2);
        long now = 0;
        for (int step = 0; step < 3000; step++) {
            assertThat(wheel.nextDue()).isEqualTo(Scheduled.NEVER);
            long first = now + 1 + random.nextInt(1 << random.nextInt(14));
            long second = first + 1 + random.nextInt(1 << random.nextInt(14));
            set(2, second);
            set(1, first);
            for (int entity = 1; entity <= 2; entity++) {
                now = wheel.nextDue();
                wheel.moveTo(now - 1);
                assertThat(wake(now)).containsExactly(entity);
            }
        }
    }

    @Test
    void clearingDropsNearAndFarEntries() {
        set(1, 5);
        set(2, 5000);
        wheel.clear();
        set(3, 7);

        assertThat(wheel.size()).isEqualTo(1);
        assertThat(IntStream.rangeClosed(1, 6000).filter(tick -> !wake(tick).isEmpty()))
                .containsExactly(7);
    }
}
