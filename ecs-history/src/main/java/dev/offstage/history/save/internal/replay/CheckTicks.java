package dev.offstage.history.save.internal.replay;

import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.stream.IntStream;

/** Chooses the ticks to visit when a replay is made from a timeline. */
public final class CheckTicks {
    private static final int CHECKS = 16;

    private CheckTicks() {}

    /** In order, the newest last: evenly spread for the digests, and on both sides of each change that is not input. */
    public static long[] of(Ticks kept, InputEntry newest) {
        int last = kept.size() - 1;
        IntStream.Builder indexes = IntStream.builder();
        for (long check = 1; check <= CHECKS; check++) {
            indexes.add((int) (check * last / CHECKS));
        }
        for (InputEntry entry = newest; entry != null && entry.tick() >= kept.tick(0); entry = entry.parent()) {
            if (!entry.isRepeatable()) {
                int index = kept.floor(entry.tick());
                indexes.add(index).add(Math.min(last, index + 1));
            }
        }
        return indexes.build()
                .filter(index -> index > 0)
                .sorted()
                .distinct()
                .mapToLong(kept::tick)
                .toArray();
    }
}
