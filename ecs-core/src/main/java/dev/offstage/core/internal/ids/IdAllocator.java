package dev.offstage.core.internal.ids;

import com.artemis.World;
import dev.offstage.OffstageException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Hands out entity ids and knows each one's owner.
 *
 * <p>One {@code long} per id says everything: positive, the serial number of its living owner; zero, never used
 * or free in the ring; otherwise parked or a link of its block's free-id queue. So history records the queue like any other column, and
 * pays only for its pops and pushes.
 *
 * <p>An id that is freed outside {@code World.process()} is <em>parked</em> until the next tick begins. Recording or
 * saving has to purge deleted entities, and must not change which ids later entities get.
 */
public final class IdAllocator {
    public static final long PARKED = -1;

    private final List<IdBlock> reserved = new ArrayList<>();
    private final IdBlock main = new IdBlock(0, Integer.MAX_VALUE, "The world has run out of entity ids.");
    private final IdRing ring = new IdRing(main);
    private final IntArrayList parked = new IntArrayList();
    private final DirtySet marks = new DirtySet();
    private long[] slots = new long[IdBlock.ALIGNMENT];

    /** A bit for each positive slot that is not {@linkplain #disown disowned}. It is asked far more often than the slots are, and stays in the cache. */
    private final IdSet owned = new IdSet();

    private int end;
    private IdBlock source = main;
    private int forced = -1;

    /** Built on the first look-up, so that games that never ask do not pay for it. */
    private @Nullable StableIndex byStableId;

    /** The simulation's own ids, which lie above every reserved block. */
    public IdBlock main() {
        return main;
    }

    public IdBlock reserve(int capacity, String whenFull) {
        if (main.counter.nextStableId != 1) {
            throw new OffstageException("Entity ids can only be reserved before the first entity is created.");
        }
        IdBlock block = new IdBlock(main.first(), main.first() + capacity, whenFull);
        reserved.add(block);
        main.moveTo((block.limit() + IdBlock.ALIGNMENT - 1) & -IdBlock.ALIGNMENT);
        return block;
    }

    /** The blocks below the simulation's, in the order in which they were reserved. */
    public List<IdBlock> reserved() {
        return reserved;
    }

    /** Ids whose slot changed. */
    public DirtySet marks() {
        return marks;
    }

    /** One past the highest id ever used. */
    public int end() {
        return end;
    }

    public long slot(int entity) {
        return entity >= 0 && entity < slots.length ? slots[entity] : 0;
    }

    public boolean isOwned(int entity) {
        return owned.contains(entity);
    }

    /** The id that follows a free one in the queue, or -1. */
    public static int nextFree(long slot) {
        return (int) (-slot - 3);
    }

    public void setSlot(int entity, long slot) {
        if (slot == PARKED) {
            parked.add(entity);
        }
        write(entity, slot);
        owned.set(entity, slot > 0);
        if (byStableId != null && slot > 0 && entity >= main.first()) {
            byStableId.add(entity);
        }
    }

    private void write(int entity, long slot) {
        if (entity >= slots.length) {
            growTo(entity);
        }
        end = Math.max(end, entity + 1);
        slots[entity] = slot;
        marks.mark(entity);
    }

    private void growTo(int entity) {
        slots = Arrays.copyOf(slots, Math.max(entity + 1, 2 * slots.length));
    }

    /** Zero for an id that is free or outside the simulation. */
    public long stableId(int entity) {
        return entity >= main.first() ? Math.max(0, slot(entity)) : 0;
    }

    /** -1 if nobody has the stable id. */
    public int entity(long stableId) {
        if (byStableId == null || byStableId.isOutgrown()) {
            byStableId = new StableIndex(this);
        }
        return byStableId.get(stableId);
    }

    public int create(World world, IdBlock block) {
        source = block;
        try {
            return world.create();
        } finally {
            source = main;
        }
    }

    /** Creates the entity with this very id. The caller sets its slot and repairs the queue. */
    public void revive(World world, int entity) {
        forced = entity;
        try {
            world.create();
        } finally {
            forced = -1;
        }
    }

    public int allocate() {
        if (forced >= 0) {
            return forced;
        }
        IdBlock.Queue queue = source.queue;
        int entity = queue.head;
        if (entity >= 0) {
            queue.head = nextFree(slots[entity]);
            if (queue.head < 0) {
                queue.tail = -1;
            }
        } else if (queue.fresh < source.limit()) {
            entity = queue.fresh++;
        } else {
            throw new OffstageException(source.whenFull);
        }
        setSlot(entity, source.counter.nextStableId++);
        return entity;
    }

    /** Hands out the ring's next free id. */
    public int allocateInRing() {
        int entity = ring.next(owned);
        while (slot(entity) != 0) {
            entity = ring.next(owned);
        }
        ring.handedOut();
        write(entity, main.counter.nextStableId++);
        owned.add(entity);
        if (byStableId != null) {
            byStableId.addFromRing(entity);
        }
        return entity;
    }

    /**
     * Ends an entity's ownership of its id, and returns whether it had that. The slot keeps the stable id, and the id is
     * not handed out, until it is {@linkplain #release released}.
     */
    public boolean disown(int entity) {
        return owned.remove(entity);
    }

    /** Takes back the id of a purged entity. Artemis also reports ids that were deleted without ever being used. */
    public void free(int entity, boolean park) {
        if (disown(entity)) {
            release(entity, park);
        }
    }

    /** Takes back an id that has been disowned. */
    public void release(int entity, boolean park) {
        if (park && main.contains(entity)) {
            setSlot(entity, PARKED);
        } else {
            giveBack(entity);
        }
    }

    public void releaseParked() {
        if (parked.isEmpty()) {
            return;
        }
        parked.removeIf((int entity) -> slots[entity] != PARKED); // A restore has given most of them owners again.
        parked.unstableSort(null);
        for (int i = 0; i < parked.size(); i++) {
            if (slots[parked.getInt(i)] == PARKED) { // It may be listed twice.
                giveBack(parked.getInt(i));
            }
        }
        parked.clear();
    }

    /** Has each block hand out its ids from the first again, unless one of them is in use. Stable ids run on. */
    public void startOver() {
        reserved.forEach(this::startOver);
        startOver(main);
    }

    private void startOver(IdBlock block) {
        int used = Math.min(block.queue.fresh, end);
        if (IntStream.range(block.first(), used).noneMatch(entity -> slot(entity) > 0)) {
            IntStream.range(block.first(), used).forEach(entity -> setSlot(entity, 0));
            block.startOver();
        }
    }

    /** For an id that nobody owns any more. */
    private void giveBack(int entity) {
        if (IdRing.contains(main.queue, entity)) {
            write(entity, 0);
        } else {
            enqueue(entity);
        }
    }

    private void enqueue(int entity) {
        IdBlock.Queue queue = blockOf(entity).queue;
        write(entity, link(-1));
        if (queue.tail < 0) {
            queue.head = entity;
        } else {
            write(queue.tail, link(entity));
        }
        queue.tail = entity;
    }

    private static long link(int next) {
        return -3L - next;
    }

    private IdBlock blockOf(int entity) {
        for (int i = 0; entity < main.first() && i < reserved.size(); i++) {
            if (reserved.get(i).contains(entity)) {
                return reserved.get(i);
            }
        }
        return main;
    }
}
