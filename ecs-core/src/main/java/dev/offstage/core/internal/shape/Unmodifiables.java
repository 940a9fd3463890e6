package dev.offstage.core.internal.shape;

import dev.offstage.core.internal.platform.Platform;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Recognises the JDK's unmodifiable collections by their classes, and builds new ones of the same sort. */
final class Unmodifiables {
    private static final String VIEWS = "java.util.Collections$Unmodifiable";

    private Unmodifiables() {}

    /** Whether its content can never change, as that of {@code List.of} cannot. */
    static boolean isConstant(Class<?> type) {
        String name = type.getName();
        // D8 turns List.of and its like into views, of collections that nothing else can reach.
        return isContainer(type)
                && (name.startsWith("java.util.ImmutableCollections$")
                        || (Platform.PORTABLE && name.startsWith(VIEWS))
                        || name.startsWith("java.util.Collections$Empty")
                        || name.startsWith("java.util.Collections$Singleton"));
    }

    /** A view of a collection that is out of reach. Its content says it all only inside an immutable value. */
    static boolean isView(Class<?> type) {
        return isContainer(type) && type.getName().startsWith(VIEWS) && !isConstant(type);
    }

    private static boolean isContainer(Class<?> type) {
        return (List.class.isAssignableFrom(type)
                        || Set.class.isAssignableFrom(type)
                        || Map.class.isAssignableFrom(type))
                && !SortedSet.class.isAssignableFrom(type)
                && !SortedMap.class.isAssignableFrom(type);
    }

    /** Returns an unmodifiable collection of the same sort as the type, with the content and any order of {@code filled}. */
    static Object seal(Class<?> type, Object filled) {
        boolean view = type.getName().startsWith(VIEWS);
        // Those of Collections, unlike those of copyOf, may hold null and be asked for it.
        boolean classic = type.getEnclosingClass() == Collections.class;
        if (filled instanceof Map<?, ?> entries) {
            if (view || !classic) {
                return view ? Collections.unmodifiableMap(entries) : Map.copyOf(entries);
            }
            return entries.isEmpty()
                    ? Collections.emptyMap()
                    : Collections.singletonMap(only(entries.keySet()), only(entries.values()));
        } else if (filled instanceof Set<?> elements) {
            if (view || !classic) {
                return view ? Collections.unmodifiableSet(elements) : Set.copyOf(elements);
            }
            return elements.isEmpty() ? Collections.emptySet() : Collections.singleton(only(elements));
        }
        List<?> elements = (List<?>) filled;
        if (view || !classic) {
            return Platform.fixedCopy(elements);
        }
        return elements.isEmpty() ? Collections.emptyList() : Collections.singletonList(only(elements));
    }

    private static @Nullable Object only(Collection<?> elements) {
        ValueShape.require(elements.size() == 1);
        return elements.iterator().next();
    }
}
