package dev.offstage.core.internal.artemis;

import com.artemis.utils.IntBag;
import dev.offstage.core.internal.ids.IdSet;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/**
 * The light entities that have never had a component. No subscription and no mapper knows of one, so unless somebody
 * listens for every deletion, Artemis need not flush or purge it.
 */
final class BareEntities {
    private final IdSet bare = new IdSet();
    private final BooleanSupplier isEveryDeletionHeard;
    private final IntConsumer free;

    BareEntities(BooleanSupplier isEveryDeletionHeard, IntConsumer free) {
        this.isEveryDeletionHeard = isEveryDeletionHeard;
        this.free = free;
    }

    void add(int entity) {
        bare.add(entity);
    }

    /** From now on, Artemis sees to the entity like any other. */
    void remove(int entity) {
        bare.remove(entity);
    }

    /** Whether Artemis can be spared the news that this entity is being deleted. */
    boolean canGoUnheard(int entity) {
        if (isEveryDeletionHeard.getAsBoolean()) {
            bare.remove(entity);
        }
        return bare.contains(entity);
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
