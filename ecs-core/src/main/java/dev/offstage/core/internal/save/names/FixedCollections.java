package dev.offstage.core.internal.save.names;

import dev.offstage.core.internal.platform.Platform;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names of what {@code List.of}, {@code Set.of} and {@code Map.of} return. A JVM has classes for them that Android may
 * lack, and D8 makes views or empty constants of them. Saves have one name for each kind, so that they load on either.
 */
final class FixedCollections {
    private static final String PREFIX = "java.util.ImmutableCollections$";

    private FixedCollections() {}

    /** Null for any other class. */
    static @Nullable String nameOf(Class<?> type) {
        String name = type.getName();
        if (!name.startsWith(PREFIX)
                && !(Platform.PORTABLE && name.matches("java.util.Collections.(Unmodifiable|Empty).*"))) {
            return null;
        }
        return PREFIX
                + (Map.class.isAssignableFrom(type) ? "MapN" : Set.class.isAssignableFrom(type) ? "SetN" : "ListN");
    }

    /** The class that stands in for a JVM's on the portable path, or null. */
    static @Nullable Class<?> standIn(String name) {
        if (!Platform.PORTABLE || !name.startsWith(PREFIX)) {
            return null;
        } else if (name.contains("Map")) {
            return Collections.unmodifiableMap(new HashMap<>()).getClass();
        }
        return (name.contains("Set") ? Collections.unmodifiableSet(new HashSet<>()) : Platform.fixedCopy(List.of()))
                .getClass();
    }
}
