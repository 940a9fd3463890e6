package dev.offstage.core.internal.artemis;

import com.artemis.BaseEntitySystem;
import com.artemis.BaseSystem;
import com.artemis.EntitySubscription;
import com.artemis.EntitySystem;
import com.artemis.World;
import com.artemis.systems.DelayedEntityProcessingSystem;
import com.artemis.systems.DelayedIteratingSystem;
import com.artemis.systems.EntityProcessingSystem;
import com.artemis.systems.IntervalEntityProcessingSystem;
import com.artemis.systems.IntervalIteratingSystem;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.BitVector;
import com.artemis.utils.IntBag;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Stands in for one iterating system's subscription, and leaves some entities out of its list. Artemis goes on keeping
 * the real subscription, so no listener hears of this, and others who use the same aspect still find every entity.
 */
public final class HidingSubscription {
    private static final List<Class<?>> ITERATING = List.of(
            IteratingSystem.class,
            IntervalIteratingSystem.class,
            DelayedIteratingSystem.class,
            EntityProcessingSystem.class,
            IntervalEntityProcessingSystem.class,
            DelayedEntityProcessingSystem.class);

    private final BaseSystem system;
    private final EntitySubscription real;
    private BitSet hidden;

    private HidingSubscription(BaseEntitySystem system, BitSet hidden) {
        this.system = system;
        this.hidden = hidden;
        real = system.getSubscription();
        Object standIn = Instances.bare(EntitySubscription.class);
        for (var field : Member.fieldsOf(EntitySubscription.class)) {
            Object value = switch (field.getName()) {
                case "entities" -> new Listed();
                case "activeEntityIds" -> new Members();
                default -> Member.read(field, real);
            };
            Privates.set(Privates.field(EntitySubscription.class, field.getName()), standIn, value);
        }
        give(standIn);
    }

    /** Has the systems that process entities one by one pass over these. Returns the action that ends that. */
    public static Runnable hide(World world, BitSet entities) {
        List<HidingSubscription> all = new ArrayList<>();
        for (int i = 0; i < world.getSystems().size() && !entities.isEmpty(); i++) {
            if (world.getSystems().get(i) instanceof BaseEntitySystem system
                    && ITERATING.stream().anyMatch(type -> type.isInstance(system))
                    && entities.stream().anyMatch(system.getSubscription().getActiveEntityIds()::get)) {
                all.add(new HidingSubscription(system, entities));
            }
        }
        return () -> all.forEach(HidingSubscription::end);
    }

    private void end() {
        hidden = new BitSet(); // for whoever has kept the stand-in
        give(real);
    }

    private void give(Object subscription) {
        Privates.set(Privates.field(BaseEntitySystem.class, "subscription"), system, subscription);
        if (system instanceof EntitySystem) {
            Privates.set(Privates.field(EntitySystem.class, "shouldSyncEntities"), system, true);
        }
    }

    /** A subscription asks its list {@code isEmpty} each time before it hands it out. */
    private final class Listed extends IntBag {
        @Override
        public boolean isEmpty() {
            IntBag all = real.getEntities();
            setSize(0);
            for (int i = 0; i < all.size(); i++) {
                if (!hidden.get(all.get(i))) {
                    add(all.get(i));
                }
            }
            return super.isEmpty();
        }
    }

    /** The real subscription's members, which the stand-in must not fill its list from. */
    private final class Members extends BitVector {
        @Override
        public boolean get(int entity) {
            return real.getActiveEntityIds().get(entity);
        }

        @Override
        public boolean unsafeGet(int entity) {
            return get(entity);
        }

        @Override
        public int nextSetBit(int from) {
            return real.getActiveEntityIds().nextSetBit(from);
        }

        @Override
        public int cardinality() {
            return real.getActiveEntityIds().cardinality();
        }

        @Override
        public boolean isEmpty() {
            return real.getActiveEntityIds().isEmpty();
        }

        @Override
        public IntBag toIntBag(IntBag out) {
            return out instanceof Listed ? out : real.getActiveEntityIds().toIntBag(out);
        }
    }
}
