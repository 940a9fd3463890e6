package dev.offstage.history.save.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object as a file has it: the name of its class, and its fields by name. */
public final class SavedFields extends SavedValue.Composite {
    public final String type;
    public final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    /** What migrations see of it, once one has asked. */
    public @Nullable Object view;

    SavedFields(String type) {
        this.type = type;
    }

    boolean has(String field) {
        return fields.containsKey(field);
    }
}
