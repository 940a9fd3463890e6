package dev.offstage.core.internal.save.format;

import dev.offstage.core.internal.save.names.KnownTypes;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.ValueShape;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Pairs the parts of a saved constant with those of the game's own. */
final class ConstantParts {
    private final Catalog catalog;
    private final KnownTypes types;

    ConstantParts(Catalog catalog, KnownTypes types) {
        this.catalog = catalog;
        this.types = types;
    }

    /** Has other references to the parts of a constant lead into that constant, where their order shows which is which. */
    void pair(SavedValue.Composite root, @Nullable Object constant) {
        record Pair(SavedValue.Composite saved, @Nullable Object live) {}
        Set<Object> met = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Pair> pairs = new ArrayDeque<>(List.of(new Pair(root, constant)));
        for (Pair pair = pairs.poll(); pair != null; pair = pairs.poll()) {
            if (!met.add(pair.saved) || pair.saved.binding != null) {
                continue;
            }
            Object live = pair.live;
            ValueShape shape = live == null ? null : catalog.shapeOf(live.getClass());
            if (live != null && shape != null) {
                types.allow(live.getClass());
                pair.saved.binding = new FoundBinding(live);
            }
            Map<String, @Nullable Object> liveParts = live == null || shape == null ? Map.of() : partsOf(live, shape);
            partsOf(pair.saved).forEach((step, part) -> {
                if (part instanceof SavedValue.Composite composite) {
                    pairs.add(new Pair(composite, liveParts.get(step)));
                }
            });
        }
    }

    private static Map<String, @Nullable Object> partsOf(SavedValue.Composite saved) {
        if (saved instanceof SavedFields fields) {
            Map<String, @Nullable Object> parts = new LinkedHashMap<>();
            for (int i = 0; i < fields.names().size(); i++) {
                parts.put(fields.names().get(i), fields.values[i]);
            }
            return parts;
        }
        return byIndex(((SavedValue.Container) saved).children);
    }

    private static Map<String, @Nullable Object> partsOf(Object live, ValueShape shape) {
        if (shape instanceof FieldsShape fields) {
            Map<String, @Nullable Object> parts = new HashMap<>();
            fields.references().forEach(member -> parts.put(member.name(), member.get(live)));
            return parts;
        }
        return live instanceof Set || live instanceof Map
                ? Map.of()
                : byIndex(Arrays.asList(shape.takeApart(live).children()));
    }

    private static Map<String, @Nullable Object> byIndex(List<@Nullable Object> children) {
        Map<String, @Nullable Object> parts = new HashMap<>();
        children.forEach(child -> parts.put(String.valueOf(parts.size()), child));
        return parts;
    }
}
