package dev.offstage.core.internal.save.names;

import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.classes.GameClasses;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.SavedNames;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the classes that a save names, and runs none of their code. It asks the world first. */
final class ClassFinder {
    private final Map<String, Class<?>> known = new HashMap<>();
    private final Set<ClassLoader> loaders = new LinkedHashSet<>();

    ClassFinder(GameClasses game, Collection<Class<?>> renamed, List<Class<?>> builders) {
        Arrays.stream(Primitive.values()).forEach(it -> known.put(it.type().getName(), it.type()));
        List<Class<?>> anchors = Stream.concat(game.seeds().stream(), renamed.stream())
                .sorted(Comparator.comparing(type -> !game.isGames(type)))
                .collect(toList());
        for (Class<?> anchor : anchors) {
            known.putIfAbsent(SavedNames.of(anchor), anchor);
            loaders.add(anchor.getClassLoader());
        }
        builders.forEach(builder -> loaders.add(builder.getClassLoader()));
        loaders.add(Thread.currentThread().getContextClassLoader());
    }

    /** Null if no class loader of the world's, of the code that built it or of the thread has a class of that name. */
    @Nullable
    Class<?> find(String name) {
        return known.computeIfAbsent(name, this::load);
    }

    private @Nullable Class<?> load(String name) {
        Class<?> standIn = FixedCollections.standIn(name);
        if (standIn != null) {
            return standIn;
        }
        for (ClassLoader loader : loaders) {
            try {
                return Class.forName(SavedNames.presentName(name), false, loader);
            } catch (ClassNotFoundException e) {
                // The next may have it.
            } catch (LinkageError e) {
                throw new OffstageException(
                        "the game has " + name + ", but cannot load that class (" + e + "). Fix its class path.", e);
            }
        }
        return null;
    }
}
