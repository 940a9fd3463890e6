package dev.offstage.history.save.internal;

import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The changes that bring an older save up to date. */
public record Migrations(List<Step> steps, Map<String, Class<?>> renames) {
    public record Step(int version, String type, Consumer<SavedFields> change) {}

    public Migrations since(int savedVersion) {
        return new Migrations(
                steps.stream().filter(step -> step.version() > savedVersion).collect(toList()), renames);
    }

    /** The present name of a class, or of an array of it. */
    String currentName(String saved) {
        if (saved.startsWith("[") && saved.endsWith(";")) {
            int start = saved.indexOf('L') + 1;
            return saved.substring(0, start) + currentName(saved.substring(start, saved.length() - 1)) + ";";
        }
        Class<?> renamed = renames.get(saved);
        return renamed == null ? saved : renamed.getName();
    }

    /** The same for a key or a table's name, in which class names stand between colons, spaces and hashes. */
    String currentKey(String saved) {
        return renames.isEmpty()
                ? saved
                : Arrays.stream(saved.split("(?<=[: #])|(?=[: #])"))
                        .map(this::currentName)
                        .collect(Collectors.joining());
    }

    /** Version by version, so that each migration finds the objects around its own in the same version. */
    void apply(List<SavedFields> objects) {
        for (Step step : steps) {
            for (SavedFields object : objects) {
                if (object.type.equals(step.type())) {
                    apply(step, object);
                }
            }
        }
    }

    private static void apply(Step step, SavedFields object) {
        try {
            step.change().accept(object);
        } catch (OffstageException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new OffstageException(
                    "the migration of " + step.type() + " to version " + step.version() + " threw " + e, e);
        }
    }
}
