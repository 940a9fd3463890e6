package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.PooledComponent;
import com.artemis.annotations.Wire;
import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Pools;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Chooses what {@code trackSystems} and {@code trackStatics} declare. A field that can be assigned is tracked as a field. What a final
 * or injected field holds is tracked as an object, once, so that all its holders still share it after a load.
 */
@SuppressWarnings("ReferenceEquality")
final class FieldTracker {
    private enum Choice {
        SKIP,
        FIELD,
        OBJECT,
        /** An object that has assets too, and is searched like a system. */
        HOLDER
    }

    private final Tracking tracking;
    private final Freezer freezer;
    private final Catalog catalog;
    private final TrackableTypes types;

    FieldTracker(Tracking tracking, ValueTools values) {
        this.tracking = tracking;
        catalog = values.catalog();
        freezer = new Freezer(catalog, this::refuseAssets);
        types = new TrackableTypes(catalog);
    }

    /** A value that holds an asset is left to undeclared state. */
    private @Nullable Object refuseAssets(Object value) {
        if (catalog.kindOf(value.getClass()) instanceof ValueKind.Reference reference
                && reference.isAsset()
                && !catalog.sharedObjects().isShared(value)) {
            throw new Refusal("is an asset");
        }
        return null;
    }

    private boolean takes(Field field, Object system) {
        boolean constant = Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers());
        return !constant && choose(field, system) != Choice.SKIP;
    }

    void trackSystems(List<BaseSystem> systems) {
        for (BaseSystem system : systems) {
            Member.requireOpenModule(system.getClass());
            trackHolder(system.getClass().getName(), system);
            for (Class<?> it = system.getClass(); !Vendor.isFramework(it); it = it.getSuperclass()) {
                Member.staticsOf(it).stream()
                        .filter(field -> takes(field, system))
                        .forEach(this::trackStatic);
            }
        }
    }

    /** The named ones, or with no names all that can be tracked. */
    void trackStatics(Class<?> type, List<String> names) {
        Member.staticsOf(type).stream()
                .filter(field -> names.isEmpty() ? choose(field, null) != Choice.SKIP : names.contains(field.getName()))
                .forEach(this::trackStatic);
    }

    private void trackStatic(Field field) {
        String name = field.getDeclaringClass().getName() + "#" + field.getName();
        Object value = Member.read(field, null);
        if (tracking.isTracked(name)) {
            return;
        } else if (!Modifier.isFinal(field.getModifiers())) {
            expect(field, value);
            tracking.trackProperty(name, () -> Member.read(field, null), it -> Member.write(field, null, it));
        } else if (value != null && !catalog.sharedObjects().isTracked(value)) {
            trackObject(name, field, value, choose(field, null));
        }
    }

    /** Lets saves hold the field's type, and the game's choice of generator where that is just Random. */
    private void expect(Field field, @Nullable Object value) {
        catalog.rules().expect(field.getGenericType());
        if (value instanceof Random) {
            catalog.rules().expect(value.getClass());
        }
    }

    private void trackObject(String name, Field field, Object value, Choice choice) {
        expect(field, value);
        if (choice == Choice.HOLDER) {
            trackHolder(name, value);
        } else {
            tracking.track(name, value);
        }
    }

    private void trackHolder(String name, Object holder) {
        String own = tracking.isTracked(name) ? name + " rest" : name;
        catalog.sharedObjects().addTracked(own, holder);
        List<Field> fields = new ArrayList<>();
        for (Field field : Tracking.ownFields(holder.getClass())) {
            Choice choice = tracking.isTracked(holder, field) ? Choice.SKIP : choose(field, holder);
            if (choice == Choice.FIELD) {
                expect(field, Member.read(field, holder));
                fields.add(field);
            } else if (choice != Choice.SKIP) {
                Object value = requireNonNull(Member.read(field, holder));
                trackObject(nameOf(name, field, value), field, value, choice);
            }
        }
        if (!fields.isEmpty()) {
            tracking.trackFields(own, TrackedTable.Role.GAME, holder, fields);
        }
    }

    /** An injected object goes by what it is registered as, so that its name outlasts its holders. */
    private String nameOf(String holder, Field field, Object value) {
        Wire wire = field.getAnnotation(Wire.class);
        String injected = wire == null
                ? ""
                : "injected " + (wire.name().isEmpty() ? value.getClass().getName() : wire.name());
        return injected.isEmpty() || tracking.isTracked(injected) ? holder + "#" + field.getName() : injected;
    }

    private Choice choose(Field field, @Nullable Object holder) {
        Class<?> type = field.getType();
        Treatment treatment = catalog.rules().of(field);
        // A pooled component in a field is a loop's variable, and is another entity's as soon as it is freed.
        if (treatment == Treatment.DERIVED
                || !Member.isOpen(field.getDeclaringClass())
                || Rules.isInfrastructure(type)
                || Pools.isPool(type)
                || types.isAsset(type)
                || PooledComponent.class.isAssignableFrom(type)) {
            return Choice.SKIP;
        }
        Object value = Member.read(field, holder);
        boolean plain = types.isTrackable(field.getGenericType());
        boolean forLife = Modifier.isFinal(field.getModifiers()) || field.isAnnotationPresent(Wire.class);
        if (value instanceof Component || Component.class.isAssignableFrom(type)) {
            // Entities may be given it, and a restore then points the field at theirs.
            return forLife && Modifier.isStatic(field.getModifiers()) ? Choice.SKIP : Choice.FIELD;
        } else if (!forLife) {
            return plain && (treatment != Treatment.COPIED || canCopy(value, holder)) ? Choice.FIELD : Choice.SKIP;
        } else if (value == null
                || treatment != Treatment.COPIED
                || types.isAsset(value.getClass())
                || catalog.sharedObjects().isShared(value)
                || !(catalog.kindOf(value.getClass()) instanceof ValueKind.Mutable mutable)) {
            return Choice.SKIP;
        } else if (plain && types.isTrackable(value.getClass()) && canCopy(value, holder)) {
            boolean replaced = mutable.shape().isFixed();
            return !replaced ? Choice.OBJECT : Modifier.isStatic(field.getModifiers()) ? Choice.SKIP : Choice.FIELD;
        }
        Class<?> actual = value.getClass();
        return Catalog.isOpenObject(actual) && !Vendor.isCollectionLibrary(actual) && !Platform.isRecord(actual)
                ? Choice.HOLDER
                : Choice.SKIP;
    }

    private boolean canCopy(@Nullable Object value, @Nullable Object holder) {
        try {
            freezer.freeze(value, null, holder, Freezer.Origins.NONE);
            return value == null || !Platform.isLambda(value.getClass());
        } catch (Refusal refusal) {
            return false;
        }
    }
}
