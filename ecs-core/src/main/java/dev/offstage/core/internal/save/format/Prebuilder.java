package dev.offstage.core.internal.save.format;

import com.artemis.Component;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.CollectionShape;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Vendor;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds the immutable values of a parsed save ahead of its load, on any thread. Level data is mostly such values. It takes
 * only those that need nothing of the world, and whose building runs no constructor of a class that can change, since that
 * may draw random numbers or take from a pool.
 */
public final class Prebuilder {
    /** A value that is nested deeper is built from further down, or left to the load. */
    private static final int MAX_DEPTH = 32;

    private final Resolver names;
    private final Catalog catalog;
    private final Map<String, Boolean> quietClasses = new HashMap<>();
    private final Map<String, Boolean> rootClasses = new HashMap<>();

    private Prebuilder(Resolver names) {
        this.names = names;
        catalog = names.catalog();
    }

    /**
     * The resolver has to know the world's tables already.
     *
     * @param rewritten the classes whose objects the load may yet have to change
     */
    public static void build(SavedWorld saved, Resolver names, Set<String> rewritten, DoubleConsumer progress) {
        Prebuilder prebuilder = new Prebuilder(names);
        rewritten.forEach(name -> prebuilder.quietClasses.put(name, false));
        Binder binder = new Binder(
                names,
                entity -> {
                    throw new IllegalStateException();
                },
                (ref, type) -> {
                    throw new IllegalStateException();
                },
                saved.notes());
        List<SavedValue.Composite> all = saved.composites();
        all.stream().filter(it -> it.constant != null).forEach(Prebuilder::leaveToTheLoad);
        for (int i = 0; i < all.size(); i++) {
            SavedValue.Composite value = all.get(i);
            if (value.binding == null
                    && value instanceof SavedFields
                    && prebuilder.isRoot(value.type())
                    && prebuilder.isFree(value, MAX_DEPTH)) {
                build(binder, value);
            }
            if (i % 4096 == 0) {
                progress.accept(i / (double) all.size());
            }
        }
        binder.finish();
    }

    private static void build(Binder binder, SavedValue.Composite value) {
        try {
            binder.value(value);
        } catch (Refusal refusal) {
            throw refusal.at(value.type());
        }
    }

    /** What is in a constant may have to become a part of the game's own. */
    private static void leaveToTheLoad(SavedValue.Composite constant) {
        Deque<Object> parts = new ArrayDeque<>(List.of(constant));
        while (!parts.isEmpty()) {
            if (parts.pop() instanceof SavedValue.Composite part && part.free == null) {
                part.free = false;
                partsOf(part).stream().filter(Objects::nonNull).forEach(parts::push);
            }
        }
    }

    private static List<@Nullable Object> partsOf(SavedValue.Composite value) {
        return value instanceof SavedFields fields
                ? Arrays.asList(fields.values).subList(0, fields.names().size())
                : ((SavedValue.Container) value).children;
    }

    /** Whether the value and all that is in it can be built here. A cycle cannot. */
    private boolean isFree(@Nullable Object value, int depth) {
        if (!(value instanceof SavedValue.Composite composite)) {
            return value instanceof SavedValue.Constant constant
                    ? isQuiet(constant.type())
                    : !(value instanceof SavedValue);
        } else if (composite.free == null && depth > 0) {
            composite.free = false;
            boolean free =
                    isQuiet(composite.type()) && !(composite instanceof SavedValue.Container it && it.path != null);
            List<@Nullable Object> parts = partsOf(composite);
            for (int i = 0; free && i < parts.size(); i++) {
                free = isFree(parts.get(i), depth - 1);
            }
            composite.free = free;
        }
        return composite.free != null && composite.free;
    }

    /** A generic class is none, because only the field that holds it says what its type arguments are. */
    private boolean isRoot(String name) {
        return rootClasses.computeIfAbsent(name, unused -> {
            Class<?> type = isQuiet(name) ? names.find(name) : null;
            return type != null && type.getTypeParameters().length == 0 && isValue(type);
        });
    }

    private boolean isValue(Class<?> type) {
        return Platform.isRecord(type) || catalog.kindOf(type) instanceof ValueKind.Constant;
    }

    private boolean isQuiet(String name) {
        return quietClasses.computeIfAbsent(name, unused -> {
            try {
                return isQuiet(names.admit(name));
            } catch (Refusal notHere) {
                return false;
            }
        });
    }

    private boolean isQuiet(Class<?> type) {
        if (Component.class.isAssignableFrom(type) || catalog.rules().codec(type) != null) {
            return false;
        }
        return type.isEnum()
                || type.isArray()
                || catalog.shapeOf(type) instanceof CollectionShape
                || (catalog.shapeOf(type) instanceof FieldsShape
                        && (isValue(type)
                                || Vendor.of(type) == Vendor.OFFSTAGE
                                || Instances.noArguments(type) == null));
    }
}
