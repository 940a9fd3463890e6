package dev.offstage.history.save.internal;

import com.artemis.Entity;
import dev.offstage.core.internal.engine.value.Atoms;
import dev.offstage.core.internal.engine.value.Catalog;
import dev.offstage.core.internal.engine.value.FieldsShape;
import dev.offstage.core.internal.engine.value.Leaves;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Node;
import dev.offstage.core.internal.engine.value.Primitive;
import dev.offstage.core.internal.engine.value.Refusal;
import dev.offstage.core.internal.engine.value.Thawer;
import dev.offstage.core.internal.engine.value.Treatment;
import dev.offstage.core.internal.engine.value.ValueShape;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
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

    /** Null while the object is waiting for its children. */
    private final IdentityHashMap<Object, @Nullable Object> built = new IdentityHashMap<>();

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
        return fields(saved, DeclaredType.ANYTHING, label, members, target);
    }

    private Map<Member, @Nullable Object> fields(
            SavedFields saved, DeclaredType declared, String label, List<Member> members, @Nullable Object target) {
        built.put(saved, target);
        Map<Member, @Nullable Object> values = new LinkedHashMap<>();
        for (Member member : members) {
            if (KnownTypes.isTransient(member) || !saved.has(member.name())) {
                String why = KnownTypes.isTransient(member) ? " is transient" : " is not in the save";
                notes.add(label + "." + member.name() + why + ", so it was not loaded.");
                continue;
            }
            try {
                Object value = saved.fields.get(member.name());
                values.put(
                        member,
                        member.treatment() == Treatment.FOREIGN
                                ? bind(value, DeclaredType.ANYTHING)
                                : Conversions.fit(bindAs(value, declared.field(member)), member.type()));
            } catch (Refusal refusal) {
                throw refusal.under("." + member.name());
            }
        }
        if (values.size() < saved.fields.size()) {
            for (String field : saved.fields.keySet()) {
                if (values.keySet().stream().noneMatch(member -> member.name().equals(field))) {
                    notes.add(label + "." + field + " is no longer saved state, so its value was dropped.");
                }
            }
        }
        return values;
    }

    private @Nullable Object bindAs(@Nullable Object saved, DeclaredType declared) {
        Object value = bind(saved, declared);
        // The last child of a container may be its element class or its comparator.
        boolean convertible =
                value != null && Leaves.isAtom(value) && !(value instanceof Class || value instanceof Comparator);
        return convertible ? Conversions.fit(value, declared.type()) : value;
    }

    private @Nullable Object bind(@Nullable Object saved, DeclaredType declared) {
        if (built.containsKey(saved)) {
            Object object = built.get(saved);
            if (object == null) {
                throw new Refusal(Thawer.UNBUILDABLE_CYCLE);
            }
            return object;
        } else if (saved instanceof SavedFields object) {
            return bindObject(object, declared);
        } else if (saved instanceof SavedValue.Container container) {
            return bindContainer(container, declared);
        } else if (saved instanceof SavedValue.Constant constant) {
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

    private Object bindObject(SavedFields saved, DeclaredType declared) {
        Class<?> type = admit(saved.type);
        if (!(catalog.shapeOf(type) instanceof FieldsShape shape) || Modifier.isAbstract(type.getModifiers())) {
            throw noLongerCopied(type);
        }
        Object target = type.isRecord() ? null : catalog.instances().create(type);
        Object object = shape.assign(target, fields(saved, declared, type.getSimpleName(), shape.members(), target));
        built.put(saved, object);
        return object;
    }

    private Object bindContainer(SavedValue.Container saved, DeclaredType declared) {
        Class<?> type = admit(saved.type);
        ValueShape shape = catalog.shapeOf(type);
        if (shape == null || shape instanceof FieldsShape) {
            throw noLongerCopied(type);
        }
        shape.checkSaved(saved.bits, saved.children.size());
        @Nullable Object[] children = new @Nullable Object[saved.children.size()];
        Object target = shape.blank(new Node(shape, null, saved.bits, children, 0));
        built.put(saved, target);
        for (int i = 0; i < children.length; i++) {
            try {
                Object child = bindAs(saved.children.get(i), declared.element(type, i));
                children[i] = type.isArray() ? Conversions.fit(child, type.getComponentType()) : child;
            } catch (Refusal refusal) {
                throw refusal.under(shape.step(i));
            }
        }
        Object container = shape.write(target, saved.bits, children);
        built.put(saved, container);
        return container;
    }

    private static Refusal noLongerCopied(Class<?> type) {
        return new Refusal("holds a " + type.getName() + " by value, which the game no longer does: add a migration");
    }
}
