package dev.offstage.core.internal.ids;

import dev.offstage.OffstageException;
import java.util.Arrays;

/**
 * Allocates the ids of light entities. They come from ranges that are claimed from a block's unused ids as they are needed, and are
 * handed out in turn, round and round, so that whatever is kept by id is written in order. A free id of the ring is in no
 * queue: its slot is zero.
 *
 * <p>The ring's state is in the block's {@link IdBlock.Queue}, where history and saves find it. It depends on nothing but
 * the creations and deletions so far.
 */
final class IdRing {
    /** Few, because a digest and an unmarked record look at every id of the world, free or not. */
    private static final int LEAST_CLAIM = 64;

    private final IdBlock block;
    private final IdBlock.Queue state;

    IdRing(IdBlock block) {
        this.block = block;
        state = block.queue;
    }

    /** Whether a state that comes from a file is one that a ring could have, among the ids from {@code first} on. */
    static boolean isPossible(IdBlock.Queue state, int first) {
        int[] bounds = state.ringBounds;
        boolean ordered = bounds.length % 2 == 0 && bounds.length > 0 && bounds[bounds.length - 1] <= state.fresh;
        for (int i = 0; ordered && i < bounds.length; i++) {
            ordered = i == 0 ? bounds[i] >= first : bounds[i] > bounds[i - 1];
        }
        int limit = ordered ? Arrays.binarySearch(bounds, state.ringLimit) : -1;
        return limit % 2 == 1 && state.ringNext >= bounds[limit - 1] && state.ringNext <= bounds[limit];
    }

    static boolean contains(IdBlock.Queue state, int entity) {
        int[] bounds = state.ringBounds;
        if (bounds.length == 0 || entity >= bounds[bounds.length - 2]) { // Most rings have one range, or none.
            return bounds.length > 0 && entity < bounds[bounds.length - 1];
        }
        int at = Arrays.binarySearch(bounds, entity);
        return (at >= 0 ? at + 1 : -at - 1) % 2 == 1;
    }

    /** The id whose turn it is. It passes over a run of owned ids at once, but what it returns may still be taken. */
    int next(IdSet owned) {
        if (state.ringNext == state.ringLimit) {
            leaveRange();
        }
        state.ringNext = Math.min(owned.skipMembers(state.ringNext), state.ringLimit - 1);
        return state.ringNext++;
    }

    /** Says that the last id was free, and has been handed out. */
    void handedOut() {
        state.ringHandedOut++;
    }

    /** A lap on which more than half of the ids were taken ends with a claim, so an id costs a few looks at most. */
    private void leaveRange() {
        int[] bounds = state.ringBounds;
        int following = bounds.length == 0 ? 0 : Arrays.binarySearch(bounds, state.ringLimit) + 1;
        if (following == bounds.length) {
            int capacity = 0;
            for (int i = 0; i < bounds.length; i += 2) {
                capacity += bounds[i + 1] - bounds[i];
            }
            if (capacity == 0 || state.ringHandedOut < capacity / 2) {
                claim(Math.max(LEAST_CLAIM, capacity / 8));
                state.ringHandedOut = capacity; // so that this lap ends after the new ids
                return;
            }
            following = 0;
            state.ringHandedOut = 0;
        }
        state.ringNext = bounds[following];
        state.ringLimit = bounds[following + 1];
    }

    private void claim(int count) {
        if (count > block.limit() - state.fresh) {
            throw new OffstageException(block.whenFull);
        }
        int length = state.ringBounds.length;
        boolean adjoins = length > 0 && state.ringBounds[length - 1] == state.fresh;
        int[] bounds = Arrays.copyOf(state.ringBounds, adjoins ? length : length + 2);
        if (!adjoins) {
            bounds[length] = state.fresh;
        }
        state.ringNext = state.fresh;
        state.fresh += count;
        state.ringLimit = state.fresh;
        bounds[bounds.length - 1] = state.fresh;
        state.ringBounds = bounds;
    }
}
