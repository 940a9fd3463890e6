package dev.offstage.core.internal.gauge;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntConsumer;

/** The levels of one gauge that somebody listens for. */
final class Thresholds {
    /** Passed when a value goes from below {@code edge} to it or above, if rising; or else the other way. */
    record Threshold(long edge, boolean rising, IntConsumer listener) {}

    /** By edge, and then in the order of their declaration. */
    private final List<Threshold> upwards = new ArrayList<>();

    private final List<Threshold> downwards = new ArrayList<>();

    void add(long level, boolean rising, IntConsumer listener) {
        Threshold threshold = new Threshold(rising ? level : level + 1, rising, listener);
        upwards.add(threshold);
        upwards.sort(Comparator.comparingLong(Threshold::edge));
        downwards.add(threshold);
        downwards.sort(Comparator.comparingLong(Threshold::edge).reversed());
    }

    /** The nearest value above this one that lies past an edge, or {@code Long.MAX_VALUE}. */
    long above(long value) {
        for (int i = 0; i < upwards.size(); i++) {
            if (upwards.get(i).edge() > value) {
                return upwards.get(i).edge();
            }
        }
        return Long.MAX_VALUE;
    }

    /** The nearest value below this one that lies past an edge, or {@code Long.MIN_VALUE}. */
    long below(long value) {
        for (int i = 0; i < downwards.size(); i++) {
            if (downwards.get(i).edge() <= value) {
                return downwards.get(i).edge() - 1;
            }
        }
        return Long.MIN_VALUE;
    }

    boolean anyBetween(long from, long to) {
        return to >= above(from) || to <= below(from);
    }

    /** Adds the listeners of a change, in the order in which the value would pass them. */
    void collect(long from, long to, List<IntConsumer> listeners) {
        boolean rising = to > from;
        List<Threshold> inOrder = rising ? upwards : downwards;
        for (int i = 0; i < inOrder.size(); i++) {
            Threshold threshold = inOrder.get(i);
            if (threshold.rising() == rising && (from < threshold.edge()) != (to < threshold.edge())) {
                listeners.add(threshold.listener());
            }
        }
    }
}
