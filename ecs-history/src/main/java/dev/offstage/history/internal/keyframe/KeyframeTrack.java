package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.history.internal.keyframe.Keyframe.Kind;
import dev.offstage.history.internal.ticks.Moment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The keyframes and the direct edits of a stretch of play, each in order. It holds its keyframes' images. */
@SuppressWarnings("ReferenceEquality")
final class KeyframeTrack {
    private static final int KEYFRAME_BYTES = 72;

    /** @param moment just after it, with an entry of its own at the head */
    private record DirectEdit(Moment moment, EditedRows patch) {}

    private final List<Keyframe> keyframes = new ArrayList<>();
    private final List<DirectEdit> edits = new ArrayList<>();
    private long editBytes;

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
        return floor(keyframes, Keyframe::moment, moment);
    }

    private static <T> int floor(List<T> list, Function<T, Moment> momentOf, Moment moment) {
        int low = -1;
        for (int high = list.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (moment.isBefore(momentOf.apply(list.get(middle)))) {
                high = middle - 1;
            } else {
                low = middle;
            }
        }
        return low;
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

    /** It has to come after the others. */
    void add(Moment moment, EditedRows patch) {
        edits.add(new DirectEdit(moment, patch));
        editBytes += patch.bytes();
    }

    /** What changed with an entry that is not input, or null if nothing did. */
    @Nullable
    EditedRows patchOf(InputEntry entry) {
        int index = floor(edits, DirectEdit::moment, new Moment(entry.tick(), entry));
        return index >= 0 && edits.get(index).moment.head() == entry ? edits.get(index).patch : null;
    }

    /** Shares the other's keyframes and edits at the moments that pass a test. */
    KeyframeTrack addAll(KeyframeTrack other, Predicate<Moment> test) {
        for (int i = 0; i < other.size(); i++) {
            if (test.test(other.get(i).moment())) {
                other.get(i).image().hold();
                add(other.get(i));
            }
        }
        for (int i = 0; i < other.edits.size(); i++) {
            if (test.test(other.edits.get(i).moment)) {
                add(other.edits.get(i).moment, other.edits.get(i).patch);
            }
        }
        return this;
    }

    /** Drops from the end for as long as a test holds. */
    void cut(Predicate<Moment> test) {
        while (size() > 0 && test.test(last().moment())) {
            remove(size() - 1);
        }
        while (!edits.isEmpty() && test.test(edits.get(edits.size() - 1).moment)) {
            editBytes -= edits.remove(edits.size() - 1).patch.bytes();
        }
    }

    void clear() {
        cut(moment -> true);
    }

    /** Drops what is not needed to reach a moment and those after it. */
    void dropBefore(Moment moment) {
        if (floor(moment) > 0) {
            for (int left = floor(moment); left > 0; left--) {
                remove(0);
            }
            List<DirectEdit> passed = edits.subList(0, floor(edits, DirectEdit::moment, get(0).moment()) + 1);
            passed.forEach(edit -> editBytes -= edit.patch.bytes());
            passed.clear();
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
     * Drops the keyframe that will be missed least, and says whether any could go. The work between keyframes then grows
     * with the square root of the distance from the end, or from the tick on show.
     */
    boolean thin(long workOnShow, long... spared) {
        int best = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 1; i < size() - 1; i++) {
            long work = get(i).work();
            double gap = (double) Math.max(0, get(i + 1).work() - get(i - 1).work());
            double distance = (double) Math.min(Math.abs(last().work() - work), Math.abs(workOnShow - work));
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
        return editBytes + (long) KEYFRAME_BYTES * size();
    }
}
