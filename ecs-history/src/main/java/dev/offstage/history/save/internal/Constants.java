package dev.offstage.history.save.internal;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.core.internal.engine.value.Catalog;
import dev.offstage.core.internal.engine.value.FieldsShape;
import dev.offstage.core.internal.engine.value.Freezer;
import dev.offstage.core.internal.engine.value.Hasher;
import dev.offstage.core.internal.engine.value.Kind;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Treatment;
import dev.offstage.core.internal.engine.value.ValueShape;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.history.internal.classes.GameClasses;
import dev.offstage.history.internal.classes.Initialization;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects in the game's {@code static final} fields, and in the arrays and collections there. A game compares those
 * by {@code ==}, so a save names them and a load finds them again. History needs no such help: it keeps the very objects.
 */
final class Constants {
    private final GameClasses game;
    private final Model model;
    private final Map<Class<?>, IdentityHashMap<Object, String>> keysByClass = new HashMap<>();

    private List<Field> listed = List.of();
    private int classesListed;

    Constants(GameClasses game, Model model) {
        this.game = game;
        this.model = model;
    }

    /** The declaring class, a hash sign, the field, and for an element its index in brackets. Null if it is no constant. */
    @Nullable
    String keyOf(Object value) {
        IdentityHashMap<Object, String> keys = keysByClass.computeIfAbsent(value.getClass(), this::search);
        return keys.isEmpty() ? null : keys.get(value);
    }

    private IdentityHashMap<Object, String> search(Class<?> type) {
        game.add(Platform.isLambda(type) ? Platform.hostOf(type) : type);
        IdentityHashMap<Object, String> keys = new IdentityHashMap<>(0);
        List<Field> fields = finalStatics();
        for (Field field : fields) {
            if (field.getType().isAssignableFrom(type) && isReadable(field, field.getType(), type)) {
                keys.putIfAbsent(Member.read(field, null), nameOf(field));
            }
        }
        for (Field field : fields) {
            if (elementTypes(field).anyMatch(it -> it.isAssignableFrom(type) && isReadable(field, it, type))) {
                List<Object> elements = elementsOf(Member.read(field, null));
                IntStream.range(0, elements.size())
                        .forEach(i -> keys.putIfAbsent(elements.get(i), nameOf(field) + "[" + i + "]"));
            }
        }
        // The JDK has one empty list for everybody.
        keys.keySet()
                .removeIf(it -> it == null || it.getClass() != type || (Catalog.isJdk(type) && isEmptyForGood(it)));
        return keys;
    }

    /** Of all the game's classes, by name. */
    private List<Field> finalStatics() {
        if (game.all().size() != classesListed) {
            classesListed = game.all().size();
            listed = game.all().stream()
                    .flatMap(owner -> Member.staticsOf(owner).stream())
                    .filter(field -> Modifier.isFinal(field.getModifiers())
                            && !field.getType().isPrimitive())
                    .sorted(Comparator.comparing(Constants::nameOf))
                    .collect(toList());
        }
        return listed;
    }

    private static String nameOf(Field field) {
        return field.getDeclaringClass().getName() + "#" + field.getName();
    }

    /** Where the JVM does not say, a class is initialized only for a field that is likely to hold the value. */
    private boolean isReadable(Field field, Class<?> declared, Class<?> type) {
        return switch (Initialization.of(field.getDeclaringClass())) {
            case DONE -> true;
            case NOT_YET -> false;
            case UNKNOWN ->
                !Catalog.isJdk(declared)
                        || elementTypes(field).anyMatch(it -> !Catalog.isJdk(it))
                        || Platform.isLambda(type)
                        || type == Object.class
                        || game.seeds().contains(field.getDeclaringClass());
        };
    }

    private static Stream<Class<?>> elementTypes(Field field) {
        if (field.getGenericType() instanceof ParameterizedType generic) {
            return Arrays.stream(generic.getActualTypeArguments())
                    .filter(Class.class::isInstance)
                    .map(it -> (Class<?>) it);
        }
        return Stream.ofNullable(field.getType().getComponentType());
    }

    private List<Object> elementsOf(@Nullable Object container) {
        ValueShape shape = container == null ? null : model.catalog().shapeOf(container.getClass());
        return shape == null || container == null
                ? List.of()
                : Arrays.asList(shape.takeApart(container).children());
    }

    private boolean isEmptyForGood(Object value) {
        ValueShape shape = model.catalog().shapeOf(value.getClass());
        return shape != null && shape.isFixed() && elementsOf(value).isEmpty();
    }

    /** Of its content, so that a load can tell whether the constant still is what was saved. */
    long hashOf(Object constant) {
        Object frozen = model.freezer().freeze(constant, null, null, Freezer.Origins.NONE);
        return new Hasher(model.leaves(), entity -> entity).ofGraph(frozen, Treatment.COPIED, false);
    }

    /**
     * What the field of a key holds now, or null.
     *
     * @param declarers finds a class that may be initialized, or gives null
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
        List<Object> elements = elementsOf(container);
        int index = Integer.parseInt(key.substring(key.indexOf('[') + 1, key.length() - 1));
        return Stream.concat(elements.stream().skip(index).limit(1), elements.stream())
                .filter(it -> it != null && hashOf(it) == hash)
                .findFirst()
                .orElse(null);
    }

    /** Whether play cannot have changed it, so that any difference is a new version's doing. */
    boolean isDefinition(Object constant) {
        Catalog catalog = model.catalog();
        Kind kind = catalog.kindOf(constant.getClass());
        return !(kind instanceof Kind.Mutable mutable)
                || (mutable.shape() instanceof FieldsShape shape
                        && shape.members().stream()
                                .allMatch(it -> it.isFinal()
                                        && (it.treatment() != Treatment.COPIED || catalog.isAlwaysLeaf(it.type()))));
    }
}
