package dev.offstage.core.internal.artemis;

import com.artemis.EntitySubscription;
import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/**
 * The light entities that have never had a component. Artemis keeps nothing for one: its id still counts as free there,
 * and its deletion clears the allocator's bit of ownership in place of Artemis's bits. No mapper knows of it, and no
 * subscription but {@code Aspect.all()}. So unless somebody listens to that, a flush only has to flip its bit there.
 */
final class BareEntities {
    private final IdAllocator ids;
    private final IdSet bare = new IdSet();

    /** Those that were created since the last flush. */
    private final IntArrayList born = new IntArrayList();

    /** Those that were deleted since the last purge. The first {@link #flushed} have left {@code Aspect.all()}. */
    private final IntArrayList died = new IntArrayList();

    private final BitVector members;

    /** Artemis fills this list of the members again whenever it finds it empty. */
    private final IntBag listed;

    private int flushed;

    BareEntities(EntitySubscription all, IdAllocator ids) {
        this.ids = ids;
        members = all.getActiveEntityIds();
        listed = Privates.get(EntitySubscription.class, "entities", all);
    }

    /** True from its creation until it is purged or handed over. */
    boolean contains(int entity) {
        return bare.contains(entity);
    }

    /** Whether it is one of these, and waits for the purge. */
    boolean isDeleted(int entity) {
        return bare.contains(entity) && !ids.isOwned(entity);
    }

    boolean anyDeleted() {
        return !died.isEmpty();
    }

    void create(int entity) {
        bare.add(entity);
        born.add(entity);
    }

    /** Returns false if it had been deleted already. */
    boolean delete(int entity) {
        return ids.disown(entity) && died.add(entity);
    }

    /** Forgets an entity that Artemis is to see to from now on, and returns whether it has been deleted. */
    boolean handOver(int entity) {
        boolean deleted = isDeleted(entity);
        bare.remove(entity);
        if (deleted) {
            ids.setSlot(entity, ids.slot(entity)); // Artemis's entities own their ids until the purge.
        }
        return deleted;
    }

    boolean hasNews() {
        return !born.isEmpty() || flushed < died.size();
    }

    /** Brings {@code Aspect.all()} up to date, and tells nobody. */
    void flushQuietly() {
        int[] entities = born.elements();
        for (int i = 0, size = born.size(); i < size; i++) {
            members.unsafeSet(entities[i]);
        }
        entities = died.elements();
        for (int i = flushed, size = died.size(); i < size; i++) {
            members.unsafeClear(entities[i]);
        }
        listed.setSize(0);
        born.clear();
        flushed = died.size();
    }

    /** Leaves the news for Artemis to tell. */
    void flushThrough(IntConsumer onBorn, IntConsumer onDied) {
        for (int i = 0; i < born.size(); i++) {
            onBorn.accept(born.getInt(i));
        }
        born.clear();
        while (flushed < died.size()) {
            onDied.accept(died.getInt(flushed++));
        }
    }

    void addDeletedTo(IntBag out) {
        for (int i = 0; i < died.size(); i++) {
            if (isDeleted(died.getInt(i))) {
                out.add(died.getInt(i));
            }
        }
    }

    /** Forgets the deleted ones, and lists them for the caller to free. One that no flush has seen is kept for the next. */
    IntBag purge(IntBag out) {
        out.ensureCapacity(died.size());
        int[] freed = out.getData();
        int count = 0;
        int[] entities = died.elements();
        for (int i = 0, size = died.size(); i < size; i++) {
            if (!ids.isOwned(entities[i]) && bare.remove(entities[i])) {
                freed[count++] = entities[i];
            }
        }
        out.setSize(count);
        if (flushed == died.size()) {
            died.clear();
        } else {
            died.removeElements(0, flushed);
        }
        flushed = 0;
        return out;
    }
}
