package dev.offstage.core.internal.table;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.utils.IntBag;
import dev.offstage.core.internal.artemis.SystemTraits;
import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.HeldReference;
import dev.offstage.core.internal.types.InitialObjects;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import dev.offstage.core.internal.types.WeakIdentityMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of the objects that undeclared state leads to are not copied. Machinery and callbacks are held by reference.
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
        /** Held if the world was built with it, and refused once it has been used. */
        CURSOR,
        FOREIGN
    }

    private final World world;
    private final Catalog catalog;
    private final ForeignFields foreignFields;
    private final IdentityHashMap<Class<?>, Policy> policies = new IdentityHashMap<>();
    private final WeakIdentityMap<Boolean> subscriptionBags = new WeakIdentityMap<>();
    private final WeakIdentityMap<Long> fingerprints = new WeakIdentityMap<>();

    private final Cursors cursors = new Cursors();

    /** The cursors that some copy holds. */
    private final List<Object> heldCursors = new ArrayList<>();

    /** Values that history's budget has no room to copy. */
    private final Set<Object> oversized = Collections.newSetFromMap(new IdentityHashMap<>(2));

    /** Until the first tick the game is being set up, and nothing counts as a change. */
    private boolean playing;

    HeldObjects(World world, Catalog catalog, ForeignFields foreignFields) {
        this.world = world;
        this.catalog = catalog;
        this.foreignFields = foreignFields;
    }

    /** Remembers the objects' present state as unchanged, in case nothing reads them until a save. */
    void beginPlay(Collection<Object> initial) {
        playing = true;
        for (Object object : initial) {
            Class<?> type = object.getClass();
            if (type.isArray()
                    || ObjectWalk.isOpaque(type)
                    || Vendor.isCollectionLibrary(type)
                    || Catalog.isCopiedCollection(type)
                    || object instanceof Random) {
                continue;
            }
            if (Cursors.isCursor(type) && !Member.isOpen(type)) {
                cursors.add(object);
            } else if (ObjectWalk.showsContent(object)) {
                fingerprints.put(object, ObjectWalk.fingerprint(object, catalog.rules()));
            }
        }
    }

    /** Holds a value by reference for as long as it does not change, and says whether that is new. */
    boolean holdOversized(Object value) {
        fingerprints.put(value, ObjectWalk.fingerprint(value, catalog.rules()));
        return oversized.add(value);
    }

    @Override
    public boolean isNoLongerCopied(Object value) {
        return !oversized.isEmpty() && oversized.contains(value);
    }

    void copyOversizedAgain() {
        oversized.clear();
    }

    /** Refuses a cursor that has been used since it was recorded, also if its system has let go of it since. */
    void requireUnusedCursors(BaseSystem system, InitialObjects initial) {
        for (int i = 0; playing && i < heldCursors.size(); i++) {
            Object cursor = heldCursors.get(i);
            InitialObjects.Place place = initial.placeOf(cursor);
            if (place != null && system.equals(place.owner()) && !cursors.isAtStart(cursor)) {
                throw changed(cursor)
                        .at(system.getClass().getSimpleName() + "."
                                + place.field().getName());
            }
        }
    }

    private static Refusal changed(Object value) {
        return new Refusal("is a " + value.getClass().getName() + ", which changes and cannot be copied" + FIX);
    }

    @Override
    public @Nullable Object standInFor(Object value) {
        if (isNoLongerCopied(value)) {
            if (hasChanged(value)) {
                throw new Refusal("has changed, and history's budget has no room for a copy of it: raise maxBytes, or"
                        + " mark the field @Derived if no logic depends on it");
            }
            return new HeldReference(value);
        }
        Policy policy = policies.computeIfAbsent(value.getClass(), this::policyOf);
        if (policy == Policy.USUAL) {
            return value instanceof IntBag bag && isSubscriptionsOwn(bag) ? new HeldReference(value) : null;
        } else if (catalog.sharedObjects().isShared(value)) {
            return null;
        } else if (policy == Policy.FOREIGN) {
            return standInForForeign(value);
        } else if (policy == Policy.CURSOR
                ? playing && !cursors.isAtStart(value)
                : policy == Policy.WATCHED && hasChanged(value)) {
            throw changed(value);
        } else if (policy == Policy.CURSOR && !heldCursors.contains(value)) {
            heldCursors.add(value);
        }
        return new HeldReference(value);
    }

    private Object standInForForeign(Object value) {
        ComponentRef holder = foreignFields.locate(value);
        if (holder == null && catalog.rules().changesUnseen(value)) {
            throw new Refusal("is a " + value.getClass().getSimpleName() + " that moves, and that no component holds:"
                    + " hold it in a component's own field, or mark this field @Derived");
        }
        return holder != null ? holder : new HeldReference(value);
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
            return Vendor.of(type) == Vendor.OFFSTAGE && catalog.kindOf(type) instanceof ValueKind.Constant
                    ? Policy.USUAL
                    : Policy.HELD;
        } else if (!(catalog.kindOf(type) instanceof ValueKind.Unsupported)) {
            return Policy.USUAL;
        }
        return Cursors.isCursor(type) ? Policy.CURSOR : isView(type) ? Policy.HELD : Policy.WATCHED;
    }

    private static boolean isJdkComparator(Class<?> type) {
        return Comparator.class.isAssignableFrom(type) && Platform.isJdk(type);
    }

    /** It changes with the collection behind it, which is copied where it is held. */
    static boolean isView(Class<?> type) {
        return Platform.isJdk(type)
                && type.getEnclosingClass() != null
                && !type.getSimpleName().startsWith("Synchronized");
    }
}
