package dev.offstage.core.internal.types;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Things that a game declares by name and that logical state refers to by a code, such as meetings. A load cannot tell
 * those codes from other numbers, so it has their owner bring them up to date when a name has changed or is gone.
 */
public interface CodedNames {
    /** The word for one of them, such as {@code meeting}. */
    String sort();

    /** Those that this world has. */
    List<String> names();

    long codeOf(String name);

    /** The saved names of the classes and tables that hold the codes. */
    List<String> holders();

    /** Rewrites a save that has been parsed, before any of it is built. */
    void update(Save save);

    /** A parsed save. Asking about a name that the world lacks has the load report that, or refuse. */
    interface Save {
        /** The present name for a saved one, or null if there is none. */
        @Nullable
        String name(String saved);

        /** The present code for a saved one, or -1. */
        long code(long saved);

        /** Refuses the load unless the game has dropped, in so many words, the thing that has this saved code. */
        void requireDropped(long saved, String whatUsesIt);

        /** The objects of exactly this class. */
        List<Fields> objects(Class<?> type);

        /** The rows of a table of longs, by entity. They may be changed in place. */
        Map<Integer, long[]> rows(String table);

        /** Removes some entities' rows from a table, and returns those of the entities that had one. */
        Set<Integer> removeRows(String table, Set<Integer> entities);

        /** Adds something to do once the world has the save's state. */
        void afterLoad(Runnable action);

        void note(String sentence);
    }

    /** One object of a parsed save. */
    interface Fields {
        /** Builds a field's value. */
        <T> T get(String field, Class<T> type);

        void set(String field, Object value);

        /** The elements of the collection in a field. Apart from texts and numbers, they can only be moved or removed. */
        List<@Nullable Object> elements(String field);
    }
}
