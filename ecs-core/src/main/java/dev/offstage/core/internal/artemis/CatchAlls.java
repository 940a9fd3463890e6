package dev.offstage.core.internal.artemis;

import com.artemis.Aspect;
import com.artemis.EntitySubscription;
import com.artemis.utils.BitVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Keeps light entities out of the subscriptions that only exclude components.
 *
 * <p>Artemis puts an entity in those with its first component, and takes it out with its last. A light entity's components
 * come and go with its room's level, which no logic may notice. {@code Aspect.all()} is not among them: it has every
 * entity from its creation to its deletion.
 */
final class CatchAlls {
    private final IntPredicate isLight;

    private final List<Insertions> all = new ArrayList<>();

    CatchAlls(IntPredicate isLight) {

        this.isLight = isLight;
    }

    /** The bits in which a subscription is to gather its insertions, given those for its removals. */
    SparseBits insertionsFor(EntitySubscription subscription, SparseBits removals) {
        Aspect aspect = subscription.getAspect();
        if (!aspect.getAllSet().isEmpty() || !aspect.getOneSet().isEmpty()) {
            return new SparseBits();
        }
        Insertions insertions = new Insertions(subscription.getActiveEntityIds(), removals);
        all.add(insertions);
        return insertions;
    }

    /** For an entity that may have become light since it was let in. The flush under way reports it as removed. */
    void evictIfLight(int entity) {
        if (!isLight.test(entity)) {
            return;
        }
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).members.get(entity)) {
                all.get(i).members.unsafeClear(entity);
                all.get(i).removals.unsafeSet(entity);
            }
        }
    }

    /** Artemis sets a bit here right after the one among the members. */
    private final class Insertions extends SparseBits {
        final BitVector members;
        final SparseBits removals;

        Insertions(BitVector members, SparseBits removals) {
            this.members = members;
            this.removals = removals;
        }

        @Override
        public void unsafeSet(int entity) {
            if (isLight.test(entity)) {
                members.unsafeClear(entity);
            } else {
                super.unsafeSet(entity);
            }
        }
    }
}
