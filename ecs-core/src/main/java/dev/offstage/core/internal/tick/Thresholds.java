package dev.offstage.core.internal.tick;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;

/** The levels at which a gauge's listeners are called as its value rises. Those for a falling value are kept in another, with their signs changed. */
final class Thresholds {
    private record Threshold(long level, IntConsumer listener) {}

    /** By level, and then in the order of their declaration. */
    private final List<Threshold> all = new ArrayList<>();

    void add(long level, IntConsumer listener) {
        all.add(new Threshold(level, listener));
        all.sort(Comparator.comparingLong(Threshold::level));
    }

    /** The first level above this value, or {@code Long.MAX_VALUE}. */
    long above(long value) {
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).level() > value) {
                return all.get(i).level();
            }
        }
        return Long.MAX_VALUE;
    }

    /** Adds the listeners of the levels above {@code from}, up to {@code to}. */
    void collect(long from, long to, List<IntConsumer> listeners) {
        for (int i = 0; i < all.size() && all.get(i).level() <= to; i++) {
            if (all.get(i).level() > from) {
                listeners.add(all.get(i).listener());
            }
        }
    }
}
