package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.history.internal.keyframe.Keyframe.Kind;
import dev.offstage.history.internal.ticks.BinarySearch;
import dev.offstage.history.internal.ticks.Moment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The keyframes of a range of ticks, in order. It holds their images. */
final class KeyframeTrack {
    private static final int KEYFRAME_BYTES =
            HeapSizes.ofInstances(Keyframe.class, Moment.class) + 2 * HeapSizes.REFERENCE;

    private final List<Keyframe> keyframes = new ArrayList<>();

    int size() {
        return keyframes.size();
    }

    Keyframe get(int index) {
        return keyframes.get(index);
    }

    Keyframe last() {
        return get(size() - 1);
    }

    /** The index of the last keyframe at or before a moment, or -1. */
    int floor(Moment moment) {
        return BinarySearch.last(size(), index -> !moment.isBefore(get(index).moment()));
    }

    /** The last keyframe at or before a moment. There has to be one. */
    Keyframe before(Moment moment) {
        return get(floor(moment));
    }

    @Nullable
    Keyframe at(Moment moment) {
        int index = floor(moment);
        return index >= 0 && get(index).moment().equals(moment) ? get(index) : null;
    }

    /** Takes over the hold on its image. One at a moment that has a keyframe is not needed. */
    void add(Keyframe keyframe) {
        if (at(keyframe.moment()) == null) {
            keyframes.add(floor(keyframe.moment()) + 1, keyframe);
        } else {
            keyframe.image().release();
        }
    }

    /** Shares the other's keyframes at the moments that pass a test. */
    KeyframeTrack addAll(KeyframeTrack other, Predicate<Moment> test) {
        for (int i = 0; i < other.size(); i++) {
            if (test.test(other.get(i).moment())) {
                other.get(i).image().hold();
                add(other.get(i));
            }
        }
        return this;
    }

    /** Drops from the end for as long as a test holds. */
    void cut(Predicate<Moment> test) {
        while (size() > 0 && test.test(last().moment())) {
            remove(size() - 1);
        }
    }

    void clear() {
        cut(moment -> true);
    }

    /** Drops what is not needed to reach a moment and those after it. */
    void dropBefore(Moment moment) {
        for (int left = floor(moment); left > 0; left--) {
            remove(0);
        }
    }

    private void remove(int index) {
        keyframes.remove(index).image().release();
    }

    /** An estimate, by the keyframes on either side of it. */
    long workAt(Moment moment) {
        int index = Math.max(0, floor(moment));
        Keyframe before = get(index);
        Keyframe after = get(Math.min(index + 1, size() - 1));
        double ticks = (double) (after.moment().tick() - before.moment().tick());
        double share = ticks == 0 ? 0 : (moment.tick() - before.moment().tick()) / ticks;
        return before.work() + (long) (share * (after.work() - before.work()));
    }

    /**
     * Drops the keyframe that will be missed least, and returns whether any could go. The work between keyframes then grows
     * with the square root of the distance from the end, or from the world's tick.
     */
    boolean thin(long workAtCursor, long... spared) {
        int best = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 1; i < size() - 1; i++) {
            long work = get(i).work();
            double gap = (double) Math.max(0, get(i + 1).work() - get(i - 1).work());
            double distance = (double) Math.min(Math.abs(last().work() - work), Math.abs(workAtCursor - work));
            double loss = gap / Math.sqrt(distance + gap + 1);
            long tick = get(i).moment().tick();
            if (get(i).kind() == Kind.SHORTCUT
                    && loss < least
                    && Arrays.stream(spared).noneMatch(it -> it == tick)) {
                least = loss;
                best = i;
            }
        }
        if (best >= 0) {
            remove(best);
        }
        return best >= 0;
    }

    /** Heap bytes, without the images. */
    long bytes() {
        return (long) KEYFRAME_BYTES * size();
    }
}
