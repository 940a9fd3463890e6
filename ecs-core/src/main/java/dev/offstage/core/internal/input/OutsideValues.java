package dev.offstage.core.internal.input;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.Entity;
import com.artemis.World;
import com.artemis.utils.Bag;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Member;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Undoes what a resimulation writes to entities outside the simulation that a system reaches by id, such as a camera.
 *
 * <p>Their components may hold anything, so the state engine cannot copy them. This keeps what can be put back without
 * knowing the class: a component's own numbers, enums and strings, and the vectors, colours and other objects of numbers
 * alone that it holds, directly or through one other object.
 */
final class OutsideValues {
    private static final int DEPTH = 2;

    /** A class's fields: those that hold a plain value, and those that may lead to more. */
    private record Fields(List<Field> plain, List<Field> references) {}

    /** One field's value at one moment. */
    record Value(Object owner, Field field, @Nullable Object value) {
        boolean isChanged() {
            return !Objects.equals(Member.read(field, owner), value);
        }

        void putBack() {
            Member.write(field, owner, value);
        }
    }

    private final World world;
    private final IdentityHashMap<Class<?>, Fields> byClass = new IdentityHashMap<>();

    OutsideValues(World world) {
        this.world = world;
    }

    List<Value> read(BitSet entities) {
        List<Value> values = new ArrayList<>();
        Bag<Component> components = new Bag<>();
        entities.stream().forEach(entity -> world.getComponentManager().getComponentsFor(entity, components));
        for (int i = 0; i < components.size(); i++) {
            read(components.get(i), 0, values);
        }
        return values;
    }

    private void read(Object owner, int depth, List<Value> values) {
        Fields fields = byClass.computeIfAbsent(owner.getClass(), OutsideValues::fieldsOf);
        if (depth == 0 || fields.references.isEmpty()) {
            fields.plain.forEach(field -> values.add(new Value(owner, field, Member.read(field, owner))));
        }
        for (int i = 0; depth < DEPTH && i < fields.references.size(); i++) {
            Object held = Member.read(fields.references.get(i), owner);
            if (held != null && !isPartOfWorld(held)) {
                read(held, depth + 1, values);
            }
        }
    }

    private static boolean isPartOfWorld(Object held) {
        return held instanceof Component
                || held instanceof BaseSystem
                || held instanceof Entity
                || held instanceof World;
    }

    private static Fields fieldsOf(Class<?> type) {
        Fields fields = new Fields(new ArrayList<>(), new ArrayList<>());
        for (Field field : Member.fieldsOf(type)) {
            Class<?> declared = field.getType();
            if (!Platform.isOpen(field.getDeclaringClass()) || !Platform.tryOpen(field)) {
                return new Fields(List.of(), List.of());
            } else if (!declared.isPrimitive() && !declared.isEnum() && declared != String.class) {
                fields.references.add(field);
            } else if (!Modifier.isFinal(field.getModifiers())) {
                fields.plain.add(field);
            }
        }
        return fields;
    }
}
