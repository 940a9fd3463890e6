package dev.offstage.core.internal.save.names;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.classes.GameClasses;
import dev.offstage.core.internal.classes.Initialization;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.ValueShape;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.SavedNames;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Constants} of a class. It remembers which of the game's fields could hold one. */
final class ConstantIndex {
    private record Candidates(List<Field> fields, List<Field> containers) {}

    private final GameClasses game;
    private final Catalog catalog;
    /** Whether the field is scratch space, or state that a load writes into. The answer may change. */
    private final Predicate<Field> isState;

    private final Map<Class<?>, Candidates> byClass = new HashMap<>();

    /** The {@code static final} fields of all the game's classes, by name. */
    private List<Field> listed = List.of();

    private int classesListed;

    ConstantIndex(GameClasses game, Catalog catalog, Predicate<Field> isState) {
        this.game = game;
        this.isState = isState;
        this.catalog = catalog;
    }

    /** Gives a key to each object of exactly this class that is a constant now. */
    void find(Class<?> type, IdentityHashMap<Object, String> keys) {
        game.add(Platform.isLambda(type) ? Platform.hostOf(type) : type);
        listFields();
        Candidates candidates = byClass.computeIfAbsent(type, this::candidates);
        for (Field field : candidates.fields) {
            Object value =
                    !isState.test(field) && isReadable(field, field.getType(), type) ? Member.read(field, null) : null;
            if (value != null && isNameable(value, type)) {
                keys.putIfAbsent(value, nameOf(field));
            }
        }
        for (Field field : candidates.containers) {
            if (!isState.test(field)
                    && elementTypes(field).anyMatch(it -> it.isAssignableFrom(type) && isReadable(field, it, type))) {
                List<@Nullable Object> elements = Constants.elementsOf(Member.read(field, null), catalog);
                for (int i = 0; i < elements.size(); i++) {
                    Object element = elements.get(i);
                    if (element != null && isNameable(element, type)) {
                        keys.putIfAbsent(element, nameOf(field) + "[" + i + "]");
                    }
                }
            }
        }
    }

    private void listFields() {
        if (game.all().size() != classesListed) {
            classesListed = game.all().size();
            byClass.clear();
            listed = game.all().stream()
                    .flatMap(owner -> Member.staticsOf(owner).stream())
                    .filter(field -> Modifier.isFinal(field.getModifiers())
                            && !field.getType().isPrimitive())
                    .sorted(Comparator.comparing(ConstantIndex::nameOf))
                    .collect(toList());
        }
    }

    private Candidates candidates(Class<?> type) {
        return new Candidates(
                listed.stream()
                        .filter(field -> field.getType().isAssignableFrom(type))
                        .collect(toList()),
                listed.stream()
                        .filter(field -> elementTypes(field).anyMatch(it -> it.isAssignableFrom(type)))
                        .collect(toList()));
    }

    /** The JDK has one empty list for everybody. */
    private boolean isNameable(Object value, Class<?> type) {
        if (value.getClass() != type || !Platform.isJdk(type)) {
            return value.getClass() == type;
        }
        ValueShape shape = catalog.shapeOf(type);
        return shape == null
                || !shape.isFixed()
                || !Constants.elementsOf(value, catalog).isEmpty();
    }

    private static String nameOf(Field field) {
        return SavedNames.of(field.getDeclaringClass()) + "#" + field.getName();
    }

    /** Where the JVM does not say, a class is initialized only for a field that is likely to hold the value. */
    private boolean isReadable(Field field, Class<?> declared, Class<?> type) {
        return switch (Initialization.of(field.getDeclaringClass())) {
            case DONE -> true;
            case NOT_YET -> false;
            case UNKNOWN ->
                !Platform.isJdk(declared)
                        || elementTypes(field).anyMatch(it -> !Platform.isJdk(it))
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
}
