package dev.offstage.history.save.internal;

import com.artemis.Entity;
import dev.offstage.core.internal.engine.value.Atoms;
import dev.offstage.core.internal.engine.value.Catalog;
import dev.offstage.core.internal.engine.value.FieldsShape;
import dev.offstage.core.internal.engine.value.Leaves;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Primitive;
import dev.offstage.core.internal.engine.value.Refills;
import dev.offstage.core.internal.engine.value.Refusal;
import dev.offstage.core.internal.engine.value.Thawer;
import dev.offstage.core.internal.engine.value.ValueShape;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Builds real objects, which are not yet part of any world, from saved ones. */
final class Binder {
    private final Catalog catalog;
    private final KnownTypes types;
    private final IntFunction<Entity> entities;
    private final Set<String> notes;
    private final ClassLoader loader;

    /** By saved object. */
    private final IdentityHashMap<Object, Binding> bindings = new IdentityHashMap<>();

    private final Refills refills = new Refills();
    private final Map<String, Class<?>> classes = new HashMap<>();

    Binder(Catalog catalog, KnownTypes types, IntFunction<Entity> entities, Set<String> notes) {
        this.catalog = catalog;
        this.types = types;
        this.entities = entities;
        this.notes = notes;
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        loader = context != null ? context : Binder.class.getClassLoader();
    }

    /** Loads a class without running any of its code. Null if the game has none of that name. */
    @Nullable
    Class<?> find(String name) {
        return classes.computeIfAbsent(name, unused -> {
            try {
                return Class.forName(name, false, loader);
            } catch (ClassNotFoundException | NoClassDefFoundError e) {
                return Arrays.stream(Primitive.values())
                        .<Class<?>>map(Primitive::type)
                        .filter(type -> type.getName().equals(name))
                        .findFirst()
                        .orElse(null);
            }
        });
    }

    private Class<?> admit(String name) {
        Class<?> type = find(name);
        if (type == null) {
            throw new Refusal("holds a " + name
                    + ", which the game no longer has: use Saves.Builder.renamed, or add a migration");
        }
        types.admit(type);
        return type;
    }

    /**
     * The values for the members that the save has, and notes on the fields that only one side has.
     *
     * @param target what references back to the object lead to, or null if it does not exist yet
     */
    Map<Member, @Nullable Object> fields(
            SavedFields saved, String label, List<Member> members, @Nullable Object target) {
        FieldsBinding row = new FieldsBinding(saved, DeclaredType.ANYTHING, label, members, null, notes);
        row.object = target;
        row.incomplete = true; // the caller sets its fields
        bindings.put(saved, row);
        Binding binding = row;
        try {
            while (binding != null) {
                if (binding.hasNext()) {
                    binding = bindNext(binding);
                } else {
                    Binding finished = binding;
                    binding = finished.parent;
                    finished.build(refills);
                    finished.done = true;
                }
            }
        } catch (Refusal refusal) {
            for (; binding != null; binding = binding.parent) {
                refusal.under(binding.nextStep());
            }
            throw refusal;
        }
        return row.values;
    }

    /** Fills the containers whose keys could not be hashed before. Call when every row has its fields. */
    void finish() {
        refills.run();
    }

    /** Gives the binding its next value, or else gives the binding of that value, which has to be built first. */
    private Binding bindNext(Binding binding) {
        Object saved = binding.nextSaved();
        if (!(saved instanceof SavedFields || saved instanceof SavedValue.Container)) {
            Object value = bindLeaf(saved);
            // The last child of a container may be its element class or its comparator.
            boolean convertible =
                    value != null && Leaves.isAtom(value) && !(value instanceof Class || value instanceof Comparator);
            binding.take(
                    convertible ? Conversions.fit(value, binding.nextDeclared().type()) : value, false);
            return binding;
        }
        Binding other = bindings.get(saved);
        if (other == null) {
            other = saved instanceof SavedFields fields
                    ? beginObject(fields, binding.nextDeclared())
                    : beginContainer((SavedValue.Container) saved, binding.nextDeclared());
            other.parent = binding;
            bindings.put(saved, other);
            return other;
        } else if (other.object == null) {
            throw new Refusal(Thawer.UNBUILDABLE_CYCLE);
        }
        binding.incomplete |= other.incomplete || !other.done;
        binding.take(other.object, other.incomplete || !other.done);
        return binding;
    }

    private @Nullable Object bindLeaf(@Nullable Object saved) {
        if (saved instanceof SavedValue.Constant constant) {
            return Conversions.constant(admit(constant.type()), constant.name());
        } else if (saved instanceof SavedValue.Text text) {
            return Atoms.parse(admit(text.type()), text.text());
        } else if (saved instanceof SavedValue.TypeName type) {
            return admit(type.name());
        } else if (saved instanceof SavedValue.EntityHandle handle) {
            return entities.apply(handle.id());
        }
        return saved instanceof SavedValue.SharedKey shared ? lookUp(shared.key()) : saved;
    }

    private Object lookUp(String key) {
        Object shared = catalog.sharedObjects().lookup(key, this::admit, this::find);
        if (shared == null) {
            throw new Refusal("refers to the shared object '" + key + "', which the game does not have: share it before"
                    + " loading, or add a migration");
        }
        return shared;
    }

    private Binding beginObject(SavedFields saved, DeclaredType declared) {
        Class<?> type = admit(saved.type);
        if (!(catalog.shapeOf(type) instanceof FieldsShape shape) || Modifier.isAbstract(type.getModifiers())) {
            throw noLongerCopied(type);
        }
        Binding binding = new FieldsBinding(saved, declared, type.getSimpleName(), shape.members(), shape, notes);
        binding.object = type.isRecord() ? null : catalog.instances().create(type);
        return binding;
    }

    private Binding beginContainer(SavedValue.Container saved, DeclaredType declared) {
        Class<?> type = admit(saved.type);
        ValueShape shape = catalog.shapeOf(type);
        if (shape == null || shape instanceof FieldsShape) {
            throw noLongerCopied(type);
        }
        return new ContainerBinding(saved, declared, shape);
    }

    private static Refusal noLongerCopied(Class<?> type) {
        return new Refusal("holds a " + type.getName() + " by value, which the game no longer does: add a migration");
    }
}
