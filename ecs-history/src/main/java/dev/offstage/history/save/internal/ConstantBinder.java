package dev.offstage.history.save.internal;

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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes a saved constant for the game's own, where that loses nothing. */
final class ConstantBinder {
    private final Catalog catalog;
    private final Constants constants;
    private final KnownTypes types;
    private final Function<String, @Nullable Class<?>> declarers;
    private final Set<String> notes;

    ConstantBinder(Catalog catalog, Names names, Function<String, @Nullable Class<?>> declarers, Set<String> notes) {
        this.catalog = catalog;
        this.declarers = declarers;
        this.notes = notes;
        constants = names.constants;
        types = names.types;
    }

    /** Null, with a note, if the saved content has to serve instead. */
    @Nullable
    Object find(SavedValue.Composite saved, String key) {
        Object held = constants.read(key, declarers);
        Object constant = Constants.isElement(key) ? constants.element(key, held, saved.hash) : held;
        if (constant == null) {
            notes.add("The constant " + key + " is gone, or no longer as it was, so it was loaded as a copy.");
            return null;
        }
        types.allow(constant.getClass());
        boolean same = constants.hashOf(constant) == saved.hash;
        if (!same && !constants.isDefinition(constant)) {
            notes.add("The constant " + key
                    + " is no longer as it was, so it was loaded as a copy. Track it if play changes"
                    + " it, or mark its class immutable if it is a definition.");
            return null;
        }
        pairParts(saved, same ? constant : null);
        return constant;
    }

    /** Has other references to the parts of a constant lead into that constant, where their order shows which is which. */
    private void pairParts(SavedValue.Composite root, @Nullable Object constant) {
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
