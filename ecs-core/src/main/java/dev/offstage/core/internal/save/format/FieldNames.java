package dev.offstage.core.internal.save.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of a saved object's fields. Objects with the same layout share them, also after the same migration. */
final class FieldNames {
    final List<String> list;

    /** By field, these names without it if they have it, and otherwise with it. */
    private final Map<String, FieldNames> toggled = new HashMap<>();

    /** How they were last matched with a class's fields, which is nearly always the same class. */
    @Nullable
    FieldMatch match;

    FieldNames(List<String> list) {
        this.list = list;
    }

    /** A new field comes last. */
    FieldNames toggle(String field) {
        return toggled.computeIfAbsent(field, unused -> {
            List<String> others = new ArrayList<>(list);
            if (!others.remove(field)) {
                others.add(field);
            }
            return new FieldNames(others);
        });
    }
}
