package dev.offstage.history.save.internal.format;

import java.util.Arrays;
import java.util.List;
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

    SavedFields(String type, FieldNames names, @Nullable Object[] values) {
        this.type = type;
        this.names = names;
        this.values = values;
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

    /** Gives the value. It has to have the field. */
    public @Nullable Object remove(String field) {
        int index = names().indexOf(field);
        Object value = values[index];
        System.arraycopy(values, index + 1, values, index, values.length - index - 1);
        names = names.toggle(field);
        return value;
    }
}
