package dev.offstage.core.internal.save.format;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.save.bytes.Decoder;
import java.util.Arrays;

/** A save's entity ids: who owns each, and the free-id queue. They are checked, since a world relies on them blindly. */
final class SavedIds {
    /** How many more ids than the running game reserves a save may skip. Each costs a slot in every mapper. */
    private static final int MAX_GAP = 1 << 17;

    final int first;
    final long[] slots;
    final IdBlock.Queue queue = new IdBlock.Queue();

    private final long highestStableId;

    SavedIds(Decoder in) {
        first = in.upTo(1 << 30);
        slots = new long[in.count()];
        queue.fresh = first + slots.length;
        queue.head = (int) in.signed();
        Arrays.setAll(slots, unused -> in.signed());
        long free =
                Arrays.stream(slots).filter(slot -> slot < IdAllocator.PARKED).count();
        for (int entity = queue.head; entity != -1; entity = IdAllocator.nextFree(slot(entity))) {
            Decoder.require(free-- > 0 && slot(entity) < IdAllocator.PARKED, "its free-id queue is broken");
            queue.tail = entity;
        }
        Decoder.require(free == 0, "its free-id queue is broken");
        long[] alive = Arrays.stream(slots).filter(slot -> slot > 0).sorted().toArray();
        for (int i = 1; i < alive.length; i++) {
            Decoder.require(alive[i - 1] < alive[i], "two entities share a stable id");
        }
        highestStableId = alive.length == 0 ? Long.MIN_VALUE : alive[alive.length - 1];
    }

    /** @param firstAllowed the first id that the running game does not reserve */
    void requireRoom(int firstAllowed) {
        if (first < firstAllowed || first - firstAllowed > MAX_GAP) {
            throw new OffstageException("its entities have ids from " + first + " up, but this game reserves "
                    + firstAllowed
                    + " ids. Change Core.Builder.outsideEntities so that, with the time streams, the game"
                    + " reserves " + first + ".");
        }
    }

    void readRing(Decoder in) {
        queue.ringBounds = new int[in.count()];
        Arrays.setAll(queue.ringBounds, unused -> in.upTo(queue.fresh));
        queue.ringNext = in.upTo(queue.fresh);
        queue.ringLimit = in.upTo(queue.fresh);
        queue.ringHandedOut = in.upTo(2 * slots.length);
        Decoder.require(
                queue.hasSoundRing(first, entity -> IdAllocator.nextFree(slot(entity))), "its ring of ids is broken");
    }

    long slot(int entity) {
        return entity >= first && entity < queue.fresh ? slots[entity - first] : 0;
    }

    void checkStableIds(long next) {
        Decoder.require(highestStableId < next, "two entities share a stable id");
        Decoder.require(next > 0 && next < Long.MAX_VALUE >> 10, "its stable ids are out of range");
    }
}
