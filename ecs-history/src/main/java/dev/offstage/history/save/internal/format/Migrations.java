package dev.offstage.history.save.internal.format;

import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.history.save.internal.names.Renames;
import java.util.List;
import java.util.function.Consumer;

/** The changes that bring an older save up to date. */
public record Migrations(List<Step> steps, Renames renames) {
    public record Step(int version, String type, Consumer<SavedFields> change) {}

    public Migrations since(int savedVersion) {
        return new Migrations(
                steps.stream().filter(step -> step.version() > savedVersion).collect(toList()), renames);
    }

    /** Version by version, so that each migration finds the objects around its own in the same version. */
    public void apply(List<SavedFields> objects) {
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
