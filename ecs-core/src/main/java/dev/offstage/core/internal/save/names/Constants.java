package dev.offstage.core.internal.save.names;

import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.FieldsShape;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects in the game's {@code static final} fields, and in the arrays and collections there. A game compares those
 * by {@code ==}, so a save names them and a load finds them again. History needs no such help: it keeps the very objects.
 */
final class Constants {
    private final Catalog catalog;
    private final Freezer freezer;
    private final Leaves leaves;

    Constants(Catalog catalog, Freezer freezer, Leaves leaves) {
        this.catalog = catalog;
        this.freezer = freezer;
        this.leaves = leaves;
    }

    static List<@Nullable Object> elementsOf(@Nullable Object container, Catalog catalog) {
        ValueShape shape = container == null ? null : catalog.shapeOf(container.getClass());
        return shape == null || container == null
                ? List.of()
                : Arrays.asList(shape.takeApart(container).children());
    }

    /** Of its content, live or frozen, so that a load can tell whether the constant still is what was saved. */
    long hashOf(Object constant) {
        return FrozenValue.hashOfContent(constant, freezer, leaves);
    }

    /**
     * What the field of a key holds now, or null.
     *
     * @param declarers finds a class that may be initialized, or returns null
     */
    @Nullable
    Object read(String key, Function<String, @Nullable Class<?>> declarers) {
        String[] parts = key.split("[#\\[]", -1);
        Class<?> declarer = parts.length < 2 ? null : declarers.apply(parts[0]);
        return Stream.ofNullable(declarer)
                .flatMap(type -> Member.staticsOf(type).stream())
                .filter(field -> field.getName().equals(parts[1]) && Modifier.isFinal(field.getModifiers()))
                .findFirst()
                .map(field -> Member.read(field, null))
                .orElse(null);
    }

    static boolean isElement(String key) {
        return key.endsWith("]");
    }

    /** The element that has this hash, at the key's index if it can be. Null if none has. */
    @Nullable
    Object element(String key, @Nullable Object container, long hash) {
        List<@Nullable Object> elements = elementsOf(container, catalog);
        int index = Integer.parseInt(key.substring(key.indexOf('[') + 1, key.length() - 1));
        return Stream.concat(elements.stream().skip(index).limit(1), elements.stream())
                .filter(it -> it != null && hashOf(it) == hash)
                .findFirst()
                .orElse(null);
    }

    /** Whether play cannot have changed it, so that any difference is a new version's doing. */
    boolean isDefinition(Object constant) {
        ValueKind kind = catalog.kindOf(constant.getClass());
        return !(kind instanceof ValueKind.Mutable mutable)
                || (mutable.shape() instanceof FieldsShape shape
                        && shape.members().stream()
                                .allMatch(it -> it.isFinal()
                                        && (it.treatment() != Treatment.COPIED || catalog.isAlwaysLeaf(it.type()))));
    }
}
