package dev.offstage.core.internal.save.names;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.jdk.Comparators;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Names a lambda or a comparator by the field whose initializer makes it. A new instance of the holder has its like, in
 * this run and in any other.
 */
@SuppressWarnings("ReferenceEquality")
final class InitialLambdas {
    /** Enough for a delegate's initializer, or a comparator, in an object of the holder's own. */
    private static final int DEPTH = 3;

    private static final String COMPARATOR = "comparator()";

    private final Catalog catalog;
    private final Consumer<Runnable> undisturbed;
    private final Map<Class<?>, Map<String, Object>> byClass = new HashMap<>();

    /** @param undisturbed runs constructors, which may draw random numbers, and leaves the world as it was */
    InitialLambdas(Catalog catalog, Consumer<Runnable> undisturbed) {
        this.catalog = catalog;
        this.undisturbed = undisturbed;
    }

    /** A new instance's lambdas by their paths. Empty for a class that cannot be made without arguments. */
    Map<String, Object> ofNew(Class<?> holder) {
        return byClass.computeIfAbsent(holder, this::search);
    }

    private Map<String, Object> search(Class<?> holder) {
        Instances instances = catalog.instances();
        if (Instances.noArguments(holder) == null) {
            return Map.of();
        } else if (!instances.hasPrototype(holder)) {
            undisturbed.accept(() -> instances.prototype(holder));
        }
        Map<String, Object> found = new LinkedHashMap<>();
        collect(instances.prototype(holder), "", DEPTH, false, found);
        return found;
    }

    /** Tracked state is not made anew, so its own lambdas serve, where they cannot be assigned. */
    Map<String, Object> ofTracked(TrackedTable table) {
        Map<String, Object> found = new LinkedHashMap<>();
        collect(table.boxedObject(), "", DEPTH, true, found);
        for (Member member :
                table.isBoxed() ? List.<Member>of() : table.schema().members()) {
            Object value = member.get(table.instance(Table.NO_ENTITY));
            if (member.isFinal() || ObjectWalk.comparatorOf(value) != null) {
                collect(value, "." + member.name(), DEPTH - 1, true, found);
            }
        }
        return found;
    }

    private void collect(@Nullable Object value, String path, int depth, boolean finalOnly, Map<String, Object> found) {
        Comparator<?> comparator = ObjectWalk.comparatorOf(value);
        if (comparator != null) {
            found.put(path + "." + COMPARATOR, comparator);
        } else if (value != null && isNameless(value)) {
            found.put(path, value);
        } else if (value != null && depth > 0 && catalog.shapeOf(value.getClass()) instanceof FieldsShape shape) {
            for (Member member : shape.references()) {
                if (member.isFinal() || !finalOnly) {
                    collect(member.get(value), path + "." + member.name(), depth - 1, finalOnly, found);
                }
            }
        }
    }

    static boolean isNameless(Object value) {
        return Platform.isLambda(value.getClass()) || (value instanceof Comparator && Platform.isJdk(value.getClass()));
    }

    /**
     * The path of the one that has the same code. What the game's own lambda captures is saved beside it.
     *
     * @param lambda is needed only for one of the JDK's
     */
    static @Nullable String pathOf(Class<?> type, @Nullable Object lambda, Map<String, Object> candidates) {
        return candidates.entrySet().stream()
                .filter(it -> it.getValue().getClass() == type)
                .filter(it -> Member.isOpen(type)
                        || it.getValue() == lambda
                        || (lambda != null && Comparators.areComposedAlike(it.getValue(), lambda)))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }
}
