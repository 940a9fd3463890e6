package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.HeldReference;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Rules;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what the systems' fields held before the first tick, and which flags were set as an object was first made. A
 * save may leave out what it cannot hold if a new world makes it the same way.
 */
@SuppressWarnings("ReferenceEquality")
public final class FirstValues {
    /** A field that holds an object. */
    private static final class Reference {
        final Field field;
        final boolean startedNull;

        /** A hash of what it held before the first tick, or of the object that a flag guards, as it was made. */
        long fingerprint;

        boolean isNull;
        boolean made;
        boolean changed;
        final List<Field> guards = new ArrayList<>();

        /** The frozen value with which it was last found unchanged. */
        WeakReference<@Nullable Object> checked = new WeakReference<>(null);

        Reference(Field field, @Nullable Object value) {
            this.field = field;
            startedNull = value == null;
            isNull = startedNull;
        }
    }

    /** The fields of one system, or the static ones. */
    private static final class Owner {
        final @Nullable Object instance;
        final Map<Field, Reference> references = new HashMap<>();
        final List<Reference> lazy = new ArrayList<>();
        final List<Field> flags = new ArrayList<>();
        boolean[] flagValues = {};

        Owner(@Nullable Object instance) {
            this.instance = instance;
        }
    }

    private final Rules rules;
    private final IdentityHashMap<@Nullable Object, Owner> owners = new IdentityHashMap<>();

    /** The owners that have both a boolean field and a field that started as null. */
    private final List<Owner> watched = new ArrayList<>();

    FirstValues(Rules rules) {
        this.rules = rules;
    }

    /** Remembers the fields' present values as their first. The owner is null for static ones. */
    void add(@Nullable Object instance, List<Field> fields) {
        Owner owner = new Owner(instance);
        owners.put(instance, owner);
        for (Field field : fields) {
            Object value = Member.read(field, instance);
            if (field.getType() == boolean.class && !Modifier.isFinal(field.getModifiers())) {
                owner.flags.add(field);
            } else if (!field.getType().isPrimitive()) {
                Reference reference = new Reference(field, value);
                reference.fingerprint = rules.isMarkedDerived(field) ? 0 : ObjectWalk.fingerprint(value, rules);
                owner.references.put(field, reference);
                if (value == null && !Atoms.isAtom(field.getType())) {
                    owner.lazy.add(reference);
                }
            }
        }
        if (instance != null && !owner.flags.isEmpty() && !owner.lazy.isEmpty()) {
            owner.flagValues = new boolean[owner.flags.size()];
            watched.add(owner);
            resume(instance);
        }
    }

    /** Continues from the values that a restore has written, without concluding from them which flag guards which object. */
    void resume(Object instance) {
        Owner owner = owners.get(instance);
        for (int i = 0; owner != null && i < owner.flagValues.length; i++) {
            owner.flagValues[i] = (Boolean) requireNonNull(Member.read(owner.flags.get(i), instance));
        }
        for (int i = 0; owner != null && i < owner.lazy.size(); i++) {
            owner.lazy.get(i).isNull = Member.read(owner.lazy.get(i).field, instance) == null;
        }
    }

    /** Notes what has happened since the last call. A flag guards an object that appeared with it, until it is reset. */
    public void sample() {
        for (int i = 0; i < watched.size(); i++) {
            sample(watched.get(i));
        }
    }

    private void sample(Owner owner) {
        List<Field> flipped = List.of();
        for (int i = 0; i < owner.flagValues.length; i++) {
            if (owner.flagValues[i] != (Boolean) requireNonNull(Member.read(owner.flags.get(i), owner.instance))) {
                owner.flagValues[i] = !owner.flagValues[i];
                flipped = new ArrayList<>(flipped);
                flipped.add(owner.flags.get(i));
            }
        }
        for (int i = 0; i < owner.lazy.size(); i++) {
            Reference reference = owner.lazy.get(i);
            Object value = Member.read(reference.field, owner.instance);
            if (value != null && reference.isNull && !reference.made) {
                reference.made = true;
                reference.guards.addAll(flipped);
                reference.fingerprint = flipped.isEmpty() ? 0 : ObjectWalk.fingerprint(value, rules);
            } else if (value != null && !reference.isNull) {
                reference.guards.removeAll(flipped);
            }
            reference.isNull = value == null;
        }
    }

    /**
     * Whether a new world has, or makes, what the field holds now.
     *
     * @param frozen a frozen copy of that, which spares comparing if it is the last one
     */
    public boolean isMadeAgain(@Nullable Object instance, Field field, @Nullable Object frozen) {
        Reference reference = referenceOf(instance, field);
        Object value = Member.read(field, instance);
        if (reference == null || value == null) {
            return reference == null; // no tick has run
        } else if (reference.startedNull && reference.guards.isEmpty()) {
            // Made on first use, as a shape renderer is. A callback is more likely set by something that happened.
            Class<?> type = value.getClass();
            boolean filled =
                    ObjectWalk.showsContent(value) && !HeldObjects.isView(type) && !Machinery.isMachinery(type);
            return !Platform.isLambda(type) && !filled && (frozen instanceof HeldReference || Machinery.isAsset(type));
        } else if (!reference.changed && (frozen == null || reference.checked.get() != frozen)) {
            reference.changed = ObjectWalk.fingerprint(value, rules) != reference.fingerprint;
            reference.checked = new WeakReference<>(frozen);
        }
        return !reference.changed || Machinery.isMachinery(value.getClass());
    }

    /** The flags that were set as the object in the field was made. Empty while there is none. */
    public List<Field> guardsOf(Object instance, Field field) {
        Reference reference = referenceOf(instance, field);
        return reference == null || reference.isNull ? List.of() : reference.guards;
    }

    private @Nullable Reference referenceOf(@Nullable Object instance, Field field) {
        Owner owner = owners.get(instance);
        return owner == null ? null : owner.references.get(field);
    }
}
