package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Describer;
import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.types.Refusal;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** One row, with the table that knows what it means. */
public record Row(Table table, Rows rows, int index) {
    private static final String ABSENT = "absent";

    /** Receives a field that differs. */
    public interface Differences {
        void add(String field, String left, String right);
    }

    /** A row that stays as it is when its arrays are reused. */
    public Row copy() {
        Rows own = new Rows(table, 0);
        own.set(0, rows, index);
        return new Row(table, own, 0);
    }

    public long hash(IntToLongFunction stableIds) {
        return table.hash(rows, index, new Hasher(table.leaves, stableIds));
    }

    /** Every field's path and text. Without stable ids, entities appear by their Artemis ids. */
    public Map<String, String> describe(@Nullable IntToLongFunction stableIds) {
        return describe(stableIds, (path, values) -> true);
    }

    /** The same, but an object that is not opened, by its path and size, appears by its class alone. */
    public Map<String, String> describe(@Nullable IntToLongFunction stableIds, BiPredicate<String, Integer> opens) {
        Describer describer = new Describer(table.leaves, stableIds, opens);
        try {
            table.describe(rows, index, describer);
        } catch (Refusal refusal) {
            throw refusal.at(table.label());
        }
        return describer.texts();
    }

    /** Compares two descriptions, either of which may be of a row that is not there. */
    public static void compare(
            @Nullable Map<String, String> left, @Nullable Map<String, String> right, Differences out) {
        if (left == null || right == null) {
            if (left != null || right != null) {
                out.add("", left == null ? ABSENT : "present", right == null ? ABSENT : "present");
            }
            return;
        }
        Set<String> paths = new LinkedHashSet<>(left.keySet());
        paths.addAll(right.keySet());
        for (String path : paths) {
            if (!Objects.equals(left.get(path), right.get(path))) {
                out.add(path, left.getOrDefault(path, ABSENT), right.getOrDefault(path, ABSENT));
            }
        }
    }
}
