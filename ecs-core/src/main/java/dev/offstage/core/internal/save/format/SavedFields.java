package dev.offstage.core.internal.save.format;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object as a file has it: the name of its class, and its fields by name. */
public final class SavedFields extends SavedValue.Composite {
    public final String type;
    FieldNames names;

    /** In the order of the names. */
    @Nullable
    Object[] values;

    /** What migrations see of it, once one has asked. */
    public @Nullable Object view;

    private @Nullable Map<String, @Nullable Object> dropped;

    SavedFields(String type, FieldNames names, @Nullable Object[] values) {
        this.type = type;
        this.names = names;
        this.values = values;
    }

    @Override
    String type() {
        return type;
    }

    @Override
    SavedValue.Composite copy() {
        return new SavedFields(type, names, values.clone());
    }

    public boolean has(String field) {
        return names().contains(field);
    }

    /** The fields that have been dropped, which a migration of the world can still read. */
    public Map<String, @Nullable Object> dropped() {
        return dropped == null ? Map.of() : dropped;
    }

    /** It has to have the field. */
    public void drop(String field) {
        if (dropped == null) {
            dropped = new HashMap<>(2);
        }
        dropped.put(field, remove(field));
    }

    public List<String> names() {
        return names.list;
    }

    /** It has to have the field. */
    public @Nullable Object get(String field) {
        return values[names().indexOf(field)];
    }

    public void set(String field, @Nullable Object value) {
        if (!names().contains(field)) {
            names = names.toggle(field);
            values = Arrays.copyOf(values, names().size());
        }
        values[names().indexOf(field)] = value;
    }

    /** Returns the value. It has to have the field. */
    public @Nullable Object remove(String field) {
        int index = names().indexOf(field);
        Object value = values[index];
        System.arraycopy(values, index + 1, values, index, values.length - index - 1);
        names = names.toggle(field);
        return value;
    }
}
