package dev.offstage.history.save.internal.names;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;

/** The classes that a game has renamed, by their old names. */
public record Renames(Map<String, Class<?>> byOldName) {
    Collection<Class<?>> classes() {
        return byOldName.values();
    }

    /** The present name of a class, or of an array of it. */
    public String currentName(String saved) {
        if (saved.startsWith("[") && saved.endsWith(";")) {
            int start = saved.indexOf('L') + 1;
            return saved.substring(0, start) + currentName(saved.substring(start, saved.length() - 1)) + ";";
        }
        Class<?> renamed = byOldName.get(saved);
        return renamed == null ? saved : renamed.getName();
    }

    /** The same for a key or a table's name, in which class names stand between colons, spaces and hashes. */
    public String currentKey(String saved) {
        return byOldName.isEmpty()
                ? saved
                : Arrays.stream(saved.split("(?<=[: #])|(?=[: #])"))
                        .map(this::currentName)
                        .collect(joining());
    }
}
