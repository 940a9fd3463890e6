package dev.offstage.core.internal.tick;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TickBucketsTest {
    @Property(tries = 200, seed = "1")
    void bucketsHoldWhatListsWould(@ForAll long seed, @ForAll @IntRange(min = 1, max = 5) int width) {
        Random random = new Random(seed);
        TickBuckets buckets = new TickBuckets(64, width);
        TreeMap<Long, List<Long>> expected = new TreeMap<>();
        Map<Long, Integer> offsets = new HashMap<>();
        long now = random.nextInt(1000);
        long serial = 0;
        for (int step = 0; step < 30; step++) {
            long tick = now + 1 + random.nextInt(random.nextBoolean() ? 3 : 64);
            List<Long> list = expected.computeIfAbsent(tick, unused -> new ArrayList<>());
            for (int i = random.nextInt(70); i > 0; i--) {
                int at = buckets.add(tick);
                Arrays.fill(buckets.words(), at, at + width, ++serial);
                offsets.put(serial, at);
                list.add(serial);
            }
            for (int i = random.nextInt(list.size() + 1); i > 0; i--) {
                int index = random.nextInt(list.size());
                int at = offsets.get(list.get(index));
                buckets.remove(tick, at);
                list.set(index, list.get(list.size() - 1));
                offsets.put(list.remove(list.size() - 1), at);
            }
            expected.values().removeIf(List::isEmpty);
            assertThat(buckets.nextAfter(now)).isEqualTo(expected.isEmpty() ? Scheduled.NEVER : expected.firstKey());
            if (!expected.isEmpty() && random.nextBoolean()) {
                now = expected.firstKey();
                int count = buckets.take(now);
                assertThat(Arrays.copyOf(buckets.taken(), count * width))
                        .isEqualTo(expected.remove(now).stream()
                                .flatMapToLong(
                                        value -> Arrays.stream(new long[width]).map(zero -> value))
                                .toArray());
            }
            assertThat(buckets.size())
                    .isEqualTo(expected.values().stream().mapToInt(List::size).sum());
        }
    }

    @Property(tries = 300, seed = "2")
    void aDueListSortsByOrderAndThenByKey(@ForAll long seed, @ForAll @IntRange(min = 0, max = 53) int bits) {
        Random random = new Random(seed);
        long least = random.nextLong() >>> 11;
        int keys = random.nextBoolean() ? 1 : DueList.KEYS;
        long[] ranks = random.longs(random.nextInt(200), 0, 1L << bits)
                .map(order -> (least + order) * DueList.KEYS + random.nextInt(keys))
                .toArray();
        DueList list = new DueList();
        for (int i = 0; i < ranks.length; i++) {
            list.add(ranks[i] / DueList.KEYS, i, (int) (ranks[i] % DueList.KEYS));
        }
        list.sort();

        long[] sorted = new long[list.size()];
        Arrays.setAll(sorted, i -> list.order(i) * DueList.KEYS + list.key(i));
        long[] ofEntities = new long[list.size()];
        Arrays.setAll(ofEntities, i -> ranks[list.entity(i)]);
        assertThat(sorted).isEqualTo(Arrays.stream(ranks).sorted().toArray()).isEqualTo(ofEntities);
    }
}
