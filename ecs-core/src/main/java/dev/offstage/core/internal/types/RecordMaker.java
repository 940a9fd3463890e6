package dev.offstage.core.internal.types;

import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.platform.RecordComponents;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the records of one class, by its canonical constructor. Once D8 has desugared a record, nothing tells the order
 * of that constructor's parameters, so the fields of a bare instance are set instead.
 */
public final class RecordMaker {
    private final Class<?> type;
    private final List<Field> fields;
    private final @Nullable Constructor<?> canonical;

    RecordMaker(Class<?> type) {
        this.type = type;
        try {
            if (Platform.isDesugaredRecord(type)) {
                fields = Member.fieldsOf(type);
                fields.forEach(field -> field.setAccessible(true));
                canonical = null;
            } else {
                fields = RecordComponents.fieldsOf(type);
                canonical = type.getDeclaredConstructor(
                        fields.stream().map(Field::getType).toArray(Class<?>[]::new));
                canonical.setAccessible(true);
            }
        } catch (ReflectiveOperationException e) {
            throw new OffstageException(
                    type.getName() + " has no canonical constructor. Have the shrinker keep it.", e);
        }
    }

    /** For each component, its place among the members, or -1. */
    public int[] placesIn(List<Member> members) {
        List<Field> given = members.stream().map(Member::field).collect(toList());
        return fields.stream().mapToInt(given::indexOf).toArray();
    }

    /** Components that have no value at their place are zero or null. */
    public Object create(@Nullable Object[] values, int[] places) {
        @Nullable Object[] arguments = new @Nullable Object[places.length];
        for (int i = 0; i < arguments.length; i++) {
            Object value = places[i] < 0 ? null : values[places[i]];
            Primitive primitive = value == null ? Primitive.of(fields.get(i).getType()) : null;
            arguments[i] = primitive == null ? value : primitive.box(0);
        }
        if (canonical != null) {
            return Instances.construct(canonical, arguments);
        }
        Object record = Instances.bare(type);
        for (int i = 0; i < arguments.length; i++) {
            Member.write(fields.get(i), record, arguments[i]);
        }
        return record;
    }
}
