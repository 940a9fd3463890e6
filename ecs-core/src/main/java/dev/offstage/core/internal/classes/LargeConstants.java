package dev.offstage.core.internal.classes;

import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the large static final tables that none of the game's code writes, such as a dictionary or a table of noise. They are
 * not recorded, because every record would compare them. A small one is cheap enough to be recorded on suspicion.
 */
@SuppressWarnings("ReferenceEquality")
final class LargeConstants {
    private static final int LARGE_BYTES = 16 << 10;

    /** So many objects of a table are enough to tell its size and the classes in it. */
    private static final int VISITED = 4096;

    /** About what a collection takes for an element, and what comparing that costs in bytes of an array. */
    private static final int ELEMENT_BYTES = 32;

    private static final Pattern ITERATION = Pattern.compile("forEach|stream|parallelStream");

    private final Model model;

    /** Null until a large table is met. */
    private @Nullable GameCode code;

    /** What may be changed after the static initializers, and after all set-up. */
    private final Set<Symbol> changedOnceLoaded = new HashSet<>();

    private final Set<Symbol> changedInPlay = new HashSet<>();

    /** The tables whose elements go to lambdas after the static initializers. */
    private final Set<Symbol> givenToCallbacks = new HashSet<>();

    LargeConstants(Model model) {
        this.model = model;
    }

    /** False without class files to tell by, as on Android. */
    boolean contains(Field field, Object value) {
        long[] bytes = {0};
        Set<Class<?>> classes = new HashSet<>();
        ObjectWalk.visit(value, model.catalog().rules(), VISITED, (object, path, opaque) -> {
            bytes[0] += HeapSizes.of(object) + (long) ELEMENT_BYTES * countOf(object);
            if (object != value) {
                classes.add(object.getClass());
            }
        });
        if (bytes[0] < LARGE_BYTES
                || ClassFiles.methods(field.getDeclaringClass()).isEmpty()) {
            return false;
        }
        GameCode game = code != null ? code : read();
        // An element may be written wherever it has been handed to, so its class's fields are judged as well.
        return !game.isAmong(field, changedOnceLoaded)
                && !(game.isAmong(field, givenToCallbacks)
                        && classes.stream().anyMatch(LargeConstants::isWrittenUnseen))
                && Stream.concat(Stream.of(value.getClass()), classes.stream())
                        .flatMap(type -> Member.fieldsOf(type).stream())
                        .noneMatch(it -> game.isAmong(it, changedInPlay));
    }

    /** Whether it can be written without a write to any field of the game's. */
    private static boolean isWrittenUnseen(Class<?> type) {
        return Vendor.of(type) == Vendor.LIBGDX || Vendor.of(type) == Vendor.JOML || UnrecordedFields.isContainer(type);
    }

    private static int countOf(Object object) {
        return object instanceof Collection<?> elements
                ? elements.size()
                : object instanceof Map<?, ?> map ? map.size() : 0;
    }

    private GameCode read() {
        GameCode game = new GameCode(GameClasses.beforeInitialize(model).all());
        Set<MethodBody> loading = game.reach(
                game.methods().stream().filter(MethodBody::isStaticInitializer),
                it -> !it.isInitializer() && !it.isLambda());
        Set<MethodBody> later = game.reach(
                game.methods().stream().filter(it -> !loading.contains(it)), it -> !it.isStaticInitializer());
        later.forEach(method -> changedOnceLoaded.addAll(game.changedBy(method)));
        later.stream()
                .flatMap(method -> method.calls.stream())
                .filter(call -> ITERATION.matcher(call.target().name()).matches()
                        && !call.arguments().isEmpty())
                .forEach(call -> givenToCallbacks.addAll(call.arguments().get(0)));
        game.inPlay().forEach(method -> changedInPlay.addAll(game.changedBy(method)));
        code = game;
        return game;
    }
}
