package dev.offstage.core.internal.graph;

import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.Primitive;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the ranges in which two sequences differ, the <em>hunks</em> of a diff, in time linear in their length. After a difference it goes on from
 * the nearest places at which they agree again for a few elements, so an insertion or a removal is one short hunk.
 */
@SuppressWarnings("ReferenceEquality")
final class SequenceDiff {
    /** So many equal elements are taken for agreement. The end of both sequences counts as any number of them. */
    private static final int RUN = 6;

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private final Chunks left;
    private final Chunks right;

    /** Three numbers a hunk: how many elements are kept before it, then how many it removes and adds. */
    private final IntArrayList hunks = new IntArrayList(3);

    private int atLeft;
    private int atRight;
    private int kept;

    private SequenceDiff(Chunks left, Chunks right) {
        this.left = left;
        this.right = right;
    }

    /** With {@code shifts} false, elements are compared only with those at the same place. */
    static IntArrayList between(Chunks left, Chunks right, boolean shifts) {
        SequenceDiff diff = new SequenceDiff(left, right);
        while (left.type == right.type && diff.skipCommon()) {
            if (shifts) {
                diff.realign();
            } else {
                diff.replaceRun(Math.min(left.length, right.length));
            }
        }
        diff.add(left.length - diff.atLeft, right.length - diff.atRight);
        return diff.hunks;
    }

    /** False if that reaches the end of either. */
    private boolean skipCommon() {
        while (atLeft < left.length && atRight < right.length) {
            if (atLeft == atRight && left.shift == right.shift) {
                keep(left.sharedFrom(atLeft, right));
                if (atLeft == left.length || atRight == right.length) {
                    break;
                }
            }
            int from = left.placeOf(atLeft);
            int to = right.placeOf(atRight);
            int count = Math.min(left.sizeOf(atLeft >> left.shift) - from, right.sizeOf(atRight >> right.shift) - to);
            int differing =
                    mismatch(left.chunk(atLeft >> left.shift), from, right.chunk(atRight >> right.shift), to, count);
            keep(differing < 0 ? count : differing);
            if (differing >= 0) {
                return true;
            }
        }
        return false;
    }

    private int mismatch(Object a, int from, Object b, int to, int count) {
        if (left.type != null) {
            return left.type.mismatch(a, from, b, to, count);
        }
        for (int i = 0; i < count; i++) {
            if (!sameChild(((Object[]) a)[from + i], ((Object[]) b)[to + i])) {
                return i;
            }
        }
        return -1;
    }

    private static boolean sameChild(@Nullable Object a, @Nullable Object b) {
        return a == b || (a instanceof Link ? a.equals(b) : Atoms.same(a, b));
    }

    private boolean same(int i, int j) {
        if (i >= left.length || j >= right.length) {
            return i >= left.length && j >= right.length;
        }
        Primitive type = left.type;
        return type != null
                ? left.bits(type, i) == right.bits(type, j)
                : sameChild(left.reference(i), right.reference(j));
    }

    private void realign() {
        int room = Math.min(left.length - atLeft, right.length - atRight);
        for (int i = 1, run = 0; i < 2 * RUN && i - run <= room; i++) {
            run = same(atLeft + i, atRight + i) ? run + 1 : 0;
            if (run == RUN) {
                replace(i + 1 - RUN, i + 1 - RUN);
                return;
            }
        }
        int reach = 2 * RUN;
        while (!realignWithin(Math.min(reach, left.length - atLeft), Math.min(reach, right.length - atRight))) {
            reach = (int) Math.min(Integer.MAX_VALUE, 4L * reach);
        }
    }

    /** It goes by hashes alone: a collision only makes a hunk that is followed by another. */
    private boolean realignWithin(int leftReach, int rightReach) {
        Long2IntOpenHashMap places = new Long2IntOpenHashMap(leftReach + 1);
        long[] runs = hashRuns(left, atLeft, leftReach);
        for (int i = leftReach; i >= 0; i--) {
            places.put(runs[i], i);
        }
        runs = hashRuns(right, atRight, rightReach);
        int removed = leftReach;
        int added = rightReach;
        boolean found = atLeft + removed == left.length && atRight + added == right.length;
        for (int j = 0; j <= rightReach && j <= removed + added; j++) {
            int i = places.getOrDefault(runs[j], -1);
            if (i >= 0 && i + j > 0 && i + j <= removed + added) {
                removed = i;
                added = j;
                found = true;
            }
        }
        if (found) {
            replace(removed, added);
        }
        return found;
    }

    /** The hash of the run that starts at each place. */
    private static long[] hashRuns(Chunks sequence, int from, int reach) {
        long[] hashes = new long[reach + RUN];
        for (int i = 0; i < hashes.length; i++) {
            hashes[i] = from + i < sequence.length ? hash(sequence, from + i) : MULTIPLIER;
        }
        for (int i = 0; i <= reach; i++) {
            for (int j = 1; j < RUN; j++) {
                hashes[i] = hashes[i] * MULTIPLIER + hashes[i + j];
            }
        }
        return hashes;
    }

    private static long hash(Chunks sequence, int index) {
        if (sequence.type != null) {
            return sequence.bits(sequence.type, index);
        }
        Object child = sequence.reference(index);
        boolean byValue = child instanceof Link || (child != null && Atoms.isAtom(child.getClass()));
        return child != null && byValue ? child.hashCode() : System.identityHashCode(child);
    }

    /** Where as many come as go, those that are equal in place are kept. */
    private void replace(int removed, int added) {
        if (removed != added) {
            add(removed, added);
            return;
        }
        for (int end = atLeft + removed; atLeft < end; ) {
            if (same(atLeft, atRight)) {
                keep(1);
            } else {
                replaceRun(end);
            }
        }
    }

    private void replaceRun(int end) {
        int count = 1;
        while (atLeft + count < end && !same(atLeft + count, atRight + count)) {
            count++;
        }
        add(count, count);
    }

    private void keep(int count) {
        atLeft += count;
        atRight += count;
        kept += count;
    }

    private void add(int removed, int added) {
        if (removed > 0 || added > 0) {
            hunks.add(kept);
            hunks.add(removed);
            hunks.add(added);
            atLeft += removed;
            atRight += added;
            kept = 0;
        }
    }
}
