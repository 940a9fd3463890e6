package dev.offstage.core.internal.artemis;

import com.artemis.EntitySubscription;
import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import dev.offstage.core.internal.ids.IdSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/**
 * The light entities that have never had a component. No mapper knows of one, and no subscription but {@code
 * Aspect.all()}. So unless somebody listens to that, a flush only has to flip its bit there, and a purge to free its id.
 */
final class BareEntities {
    private final IdSet bare = new IdSet();
    private final IntArrayList born = new IntArrayList();
    private final IntArrayList died = new IntArrayList();
    private final BitVector members;

    /** Artemis fills this list of the members again whenever it finds it empty. */
    private final IntBag listed;

    private final IntConsumer free;

    BareEntities(EntitySubscription all, IntConsumer free) {
        this.free = free;
        members = all.getActiveEntityIds();
        listed = Privates.get(EntitySubscription.class, "entities", all);
    }

    void create(int entity) {
        bare.add(entity);
        born.add(entity);
    }

    /** Says whether the deletion is seen to here. */
    boolean delete(int entity) {
        return bare.contains(entity) && died.add(entity);
    }

    /** From now on, Artemis sees to the entity like any other. */
    void handOver(int entity) {
        bare.remove(entity);
    }

    boolean hasNews() {
        return !born.isEmpty() || !died.isEmpty();
    }

    /** Brings {@code Aspect.all()} up to date, and tells nobody. */
    void flushQuietly() {
        for (int i = 0; i < born.size(); i++) {
            members.unsafeSet(born.getInt(i));
        }
        for (int i = 0; i < died.size(); i++) {
            members.unsafeClear(died.getInt(i));
        }
        listed.setSize(0);
        born.clear();
        died.clear();
    }

    /** Leaves the news for Artemis to tell. */
    void flushThrough(IntConsumer onBorn, IntConsumer onDied) {
        for (int i = 0; i < born.size(); i++) {
            handOver(born.getInt(i));
            onBorn.accept(born.getInt(i));
        }
        for (int i = 0; i < died.size(); i++) {
            handOver(died.getInt(i));
            onDied.accept(died.getInt(i));
        }
        born.clear();
        died.clear();
    }

    /** Frees the bare ones among deleted entities, and leaves the others in the bag. */
    IntBag purge(IntBag deleted) {
        int[] entities = deleted.getData();
        int kept = 0;
        for (int i = 0, size = deleted.size(); i < size; i++) {
            if (bare.remove(entities[i])) {
                free.accept(entities[i]);
            } else {
                entities[kept++] = entities[i];
            }
        }
        deleted.setSize(kept);
        return deleted;
    }
}
