package dev.offstage.core.internal.ids;

import dev.offstage.core.state.Immutable;
import java.util.function.IntUnaryOperator;

/** A range of entity ids with a free-id queue of its own. */
public final class IdBlock {
    /** Blocks start at multiples of this, so that no page of history straddles two. */
    public static final int ALIGNMENT = 1024;

    /** The ends of the free-id queue, whose links the {@link IdAllocator} holds, the first id never used, and the ring. */
    public static final class Queue {
        public int head = -1;
        public int tail = -1;
        public int fresh;

        /** The first id and the limit of each of the {@link IdRing}'s ranges, ascending. A claim replaces the array. */
        @Immutable
        public int[] ringBounds = {};

        // The id whose turn is next, the limit of its range, and how many ids this lap has handed out.
        public int ringNext;
        public int ringLimit;
        public int ringHandedOut;

        /** Whether a ring that comes from a file is a possible one, and holds none of the queued ids. */
        public boolean hasSoundRing(int first, IntUnaryOperator nextFree) {
            boolean sound = IdRing.isPossible(this, first);
            for (int entity = head; sound && entity != -1; entity = nextFree.applyAsInt(entity)) {
                sound = !IdRing.contains(this, entity);
            }
            return sound;
        }

        public Queue copy() {
            Queue copy = new Queue();
            copy.head = head;
            copy.tail = tail;
            copy.fresh = fresh;
            copy.ringBounds = ringBounds;
            copy.ringNext = ringNext;
            copy.ringLimit = ringLimit;
            copy.ringHandedOut = ringHandedOut;
            return copy;
        }
    }

    /** Numbers the block's entities in the order of their creation. In the main block these are the stable ids. */
    public static final class Counter {
        long nextStableId = 1;

        public long next() {
            return nextStableId;
        }
    }

    final Queue queue = new Queue();
    final Counter counter = new Counter();
    final String whenFull;
    private final int limit;
    private int first;

    IdBlock(int first, int limit, String whenFull) {
        this.limit = limit;
        this.whenFull = whenFull;
        moveTo(first);
    }

    void moveTo(int first) {
        this.first = first;
        queue.fresh = first;
    }

    void startOver() {
        queue.head = -1;
        queue.tail = -1;
        queue.fresh = first;
        queue.ringBounds = new int[0];
        queue.ringNext = 0;
        queue.ringLimit = 0;
        queue.ringHandedOut = 0;
    }

    public int first() {
        return first;
    }

    /** One past the last id. */
    public int limit() {
        return limit;
    }

    public boolean contains(int entity) {
        return entity >= first && entity < limit;
    }

    /** Whether every id is taken, if only by an entity that waits to be purged. */
    public boolean isFull() {
        return queue.head < 0 && queue.fresh == limit;
    }

    public Queue queue() {
        return queue;
    }

    public Counter counter() {
        return counter;
    }
}
