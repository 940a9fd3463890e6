package dev.offstage.core.internal.table;

import dev.offstage.core.internal.platform.ClosedFields;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.DeclaredTypes;
import it.unimi.dsi.fastutil.HashCommon;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Spliterator;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Notices the use of the JDK's iterators and random generators, which advance when they are used and cannot be restored. */
final class Cursors {
    /** A generator that cannot be seeded is a source of input, and not state. */
    private static final Function<Class<?>, Boolean> IS_CURSOR = Platform.perClass(type -> {
        boolean generator = DeclaredTypes.ancestry(type).stream()
                .anyMatch(it -> it == Random.class || it.getName().matches("java.util.(random.*|SplittableRandom)"));
        return Iterator.class.isAssignableFrom(type)
                || Enumeration.class.isAssignableFrom(type)
                || (generator && !SecureRandom.class.isAssignableFrom(type) && type != ThreadLocalRandom.class);
    });

    private final IdentityHashMap<Object, @Nullable Long> starts = new IdentityHashMap<>(2);

    static boolean isCursor(Class<?> type) {
        return IS_CURSOR.apply(type);
    }

    /** Remembers the cursor's present position as its start. */
    void add(Object cursor) {
        starts.put(cursor, positionOf(cursor, new ArrayList<>()));
    }

    /** False also for one that was not added, or whose position cannot be read. */
    boolean isAtStart(Object cursor) {
        Long start = starts.get(cursor);
        return start != null && start.equals(positionOf(cursor, new ArrayList<>()));
    }

    /** A hash of its fields. Null if they cannot be read, or need not show its use, as those over a stream do not. */
    private static @Nullable Long positionOf(Object cursor, List<Object> met) {
        met.add(cursor);
        List<@Nullable Object> values =
                Platform.isJdk(cursor.getClass()) ? ClosedFields.of(cursor).orElse(null) : null;
        if (values == null) {
            return null;
        }
        long hash = 0;
        for (Object value : values) {
            Long part;
            if (value == null || Atoms.isAtom(value.getClass())) {
                part = value instanceof Long bits ? bits : Long.valueOf(Objects.hashCode(value));
            } else if (isCursor(value.getClass()) && !met.contains(value)) {
                part = positionOf(value, met);
            } else {
                part = value instanceof Spliterator ? null : Long.valueOf(System.identityHashCode(value));
            }
            if (part == null) {
                return null;
            }
            hash = HashCommon.murmurHash3(31 * hash + part + 1);
        }
        return hash;
    }
}
