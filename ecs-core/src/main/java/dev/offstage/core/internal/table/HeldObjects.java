package dev.offstage.core.internal.table;

import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.internal.artemis.SystemTraits;
import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.Kind;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.DeclaredTypes;
import dev.offstage.core.internal.types.Held;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import dev.offstage.core.internal.types.WeakIdentityMap;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Decides what is not copied of the objects that undeclared state leads to. Machinery and callbacks are held by reference.
 * So is an object that cannot be copied, for as long as it is not seen to change.
 */
final class HeldObjects implements Freezer.StandIns {
    private static final String FIX =
            ": use a type that can be copied, or mark the field @Derived if no logic depends on it";

    private enum Policy {
        /** As in a component. */
        USUAL,
        HELD,
        /** Held, and refused once it has changed. */
        WATCHED,
        /** Using it changes it, and nothing shows that. */
        REFUSED,
        FOREIGN
    }

    private final World world;
    private final Catalog catalog;
    private final ForeignFields foreignFields;
    private final IdentityHashMap<Class<?>, Policy> policies = new IdentityHashMap<>();
    private final WeakIdentityMap<Boolean> subscriptionBags = new WeakIdentityMap<>();
    private final WeakIdentityMap<Long> fingerprints = new WeakIdentityMap<>();

    /** Until the first tick the game is being set up, and nothing counts as a change. */
    private boolean playing;

    HeldObjects(World world, Catalog catalog, ForeignFields foreignFields) {
        this.world = world;
        this.catalog = catalog;
        this.foreignFields = foreignFields;
    }

    /** Takes these objects as they are for unchanged, for the case that nothing reads them until a save. */
    void beginPlay(Collection<Object> initial) {
        playing = true;
        for (Object object : initial) {
            if ((object instanceof Collection || object instanceof Map)
                    && !Vendor.isCollectionLibrary(object.getClass())
                    && !Machinery.isMachinery(object.getClass())
                    && !Catalog.isCopiedCollection(object.getClass())) {
                fingerprints.put(object, ObjectWalk.fingerprint(object, catalog.rules()));
            }
        }
    }

    @Override
    public @Nullable Object standInFor(Object value) {
        Policy policy = policies.computeIfAbsent(value.getClass(), this::policyOf);
        if (policy == Policy.USUAL) {
            return value instanceof IntBag bag && isSubscriptionsOwn(bag) ? new Held(value) : null;
        } else if (catalog.sharedObjects().isShared(value)) {
            return null;
        } else if (policy == Policy.FOREIGN) {
            return standInForForeign(value);
        } else if (policy == Policy.REFUSED || (policy == Policy.WATCHED && hasChanged(value))) {
            throw new Refusal("is a " + value.getClass().getName() + ", which changes and cannot be copied" + FIX);
        }
        return new Held(value);
    }

    private Object standInForForeign(Object value) {
        ComponentRef holder = foreignFields.locate(value);
        if (holder == null && catalog.rules().changesUnseen(value)) {
            throw new Refusal("is a " + value.getClass().getSimpleName() + " that moves, and that no component holds:"
                    + " hold it in a component's own field, or mark this field @Derived");
        }
        return holder != null ? holder : new Held(value);
    }

    private boolean isSubscriptionsOwn(IntBag bag) {
        Boolean known = subscriptionBags.get(bag);
        if (known == null) {
            known = SystemTraits.isSubscriptionsOwn(bag, world);
            subscriptionBags.put(bag, known);
        }
        return known;
    }

    private boolean hasChanged(Object value) {
        if (!playing) {
            return false;
        }
        long now = ObjectWalk.fingerprint(value, catalog.rules());
        Long first = fingerprints.get(value);
        if (first == null) {
            fingerprints.put(value, now);
        }
        return first != null && first != now;
    }

    private Policy policyOf(Class<?> type) {
        Treatment treatment = catalog.rules().of(type);
        if (treatment == Treatment.FOREIGN) {
            return Policy.FOREIGN;
        } else if (Atoms.isAtom(type) || treatment == Treatment.SHARED || treatment == Treatment.IMMUTABLE) {
            return Policy.USUAL;
        } else if (treatment == Treatment.DERIVED || Platform.isLambda(type) || isJdkComparator(type)) {
            return Policy.HELD;
        } else if (Machinery.isMachinery(type) && catalog.rules().codec(type) == null) {
            return Vendor.of(type) == Vendor.OFFSTAGE && catalog.kindOf(type) instanceof Kind.Constant
                    ? Policy.USUAL
                    : Policy.HELD;
        } else if (!(catalog.kindOf(type) instanceof Kind.Unsupported)) {
            return Policy.USUAL;
        }
        return changesWhenUsed(type) ? Policy.REFUSED : isView(type) ? Policy.HELD : Policy.WATCHED;
    }

    private static boolean isJdkComparator(Class<?> type) {
        return Comparator.class.isAssignableFrom(type) && Platform.isJdk(type);
    }

    /** A generator that cannot be seeded is the outside getting in. */
    private static boolean changesWhenUsed(Class<?> type) {
        boolean generator = DeclaredTypes.ancestry(type).stream()
                .anyMatch(it -> it == Random.class || it.getName().matches("java.util.(random.*|SplittableRandom)"));
        return Iterator.class.isAssignableFrom(type)
                || (generator && !SecureRandom.class.isAssignableFrom(type) && type != ThreadLocalRandom.class);
    }

    /** It changes with the collection behind it, which is copied where it is held. */
    private static boolean isView(Class<?> type) {
        return Platform.isJdk(type)
                && type.getEnclosingClass() != null
                && !type.getSimpleName().startsWith("Synchronized");
    }
}
