package dev.offstage.core.internal.save.format;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.names.Omissions;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes the parsed objects of one save through the game's versions, and shows their values to the game's migrations. */
public final class Migrator {
    private final Migrations migrations;
    private final Renames renames;
    private Resolver names;

    /** The version that the objects are being brought to, whose names a migration sees. */
    private int version;

    /** Builds values once the world is loaded. Null until then. */
    private @Nullable Binder binder;

    /** By class, the fields that migrations have added to its objects. */
    private final Map<String, Set<String>> added = new HashMap<>();

    public Migrator(Migrations migrations, Resolver names) {
        this.migrations = migrations;
        this.names = names;
        renames = migrations.renames();
    }

    /** Version by version, so that each migration finds the objects around its own in the same version. */
    public void apply(List<SavedFields> objects) {
        List<Renames.Rename> fields = renames.of(Renames.Sort.FIELD);
        SortedSet<Integer> versions = new TreeSet<>();
        fields.forEach(it -> versions.add(it.version()));
        migrations.ofClasses().forEach(it -> versions.add(it.version()));
        for (int next : versions) {
            version = next;
            List<Renames.Rename> changes =
                    fields.stream().filter(it -> it.version() == next).collect(toList());
            forEach(objects, changes, it -> requireNonNull(it.type()), Migrator::renameFields);
            for (Migrations.OfClass step : migrations.ofClasses()) {
                if (step.version() == next) {
                    forEach(objects, List.of(step), Migrations.OfClass::type, (object, unused) -> run(step, object));
                }
            }
            forEach(objects, changes, it -> requireNonNull(it.type()), Migrator::dropFields);
        }
        version = Renames.UNVERSIONED;
        requireAddedFields(objects);
    }

    /** Sets a field for a migration. */
    public void set(SavedFields object, String field, @Nullable Object value) {
        if (!object.has(field)) {
            added.computeIfAbsent(object.type, unused -> new TreeSet<>()).add(field);
        }
        object.set(field, value);
    }

    /** This waits for the last version, since a later one may rename or drop what an earlier one has added. */
    private void requireAddedFields(List<SavedFields> objects) {
        added.forEach((name, fields) -> {
            Class<?> type = Renames.isDropped(name) ? null : names.find(name);
            if (type == null) {
                return;
            }
            List<String> present =
                    Member.fieldsOf(type).stream().map(Field::getName).collect(toList());
            for (String field : fields) {
                if (!present.contains(field.replaceFirst(".*[#" + Omissions.TRANSIENT + "]", ""))
                        && objects.stream().anyMatch(it -> it.type.equals(name) && it.has(field))) {
                    throw new OffstageException("a migration sets " + type.getSimpleName() + "." + field
                            + ", but that class has only " + present + ". Correct the name, or call renameField or"
                            + " dropField in the update of the version that changed the field.");
                }
            }
        });
    }

    /** Hands over each object with the changes that are for its class or a supertype, if there are any. */
    private <T> void forEach(
            List<SavedFields> objects,
            List<T> changes,
            Function<T, Class<?>> typeOf,
            BiConsumer<SavedFields, List<T>> action) {
        Map<String, List<T>> byClass = new HashMap<>();
        for (SavedFields object : changes.isEmpty() ? List.<SavedFields>of() : objects) {
            List<T> own = byClass.computeIfAbsent(
                    object.type,
                    name -> changes.stream()
                            .filter(it -> isA(name, typeOf.apply(it)))
                            .collect(toList()));
            if (!own.isEmpty()) {
                action.accept(object, own);
            }
        }
    }

    private boolean isA(String saved, Class<?> type) {
        try {
            Class<?> found = saved.equals(type.getName()) ? type : names.find(saved);
            return found != null && type.isAssignableFrom(found);
        } catch (Refusal ambiguous) {
            return false; // Building the object is refused for the same reason, and that says where it is.
        }
    }

    private static void renameFields(SavedFields object, List<Renames.Rename> changes) {
        Map<String, @Nullable Object> moved = new LinkedHashMap<>();
        for (Renames.Rename change : changes) {
            for (String prefix : List.of("", Omissions.TRANSIENT)) {
                if (change.to() != null && object.has(prefix + change.from())) {
                    moved.put(prefix + change.to(), object.remove(prefix + change.from()));
                }
            }
        }
        moved.forEach((field, value) -> {
            if (object.has(field) && changes.stream().noneMatch(it -> it.from().equals(field))) {
                throw new OffstageException("a field of " + object.type + " is renamed to " + field
                        + ", which the save has too. Rename or drop that in the same update.");
            } else if (object.has(field)) {
                object.drop(field);
            }
            object.set(field, value);
        });
    }

    /** This comes last in a version, so that its migrations can still read the fields. */
    private static void dropFields(SavedFields object, List<Renames.Rename> changes) {
        for (Renames.Rename change : changes) {
            boolean reused = changes.stream().anyMatch(it -> change.from().equals(it.to()));
            for (String field : List.of(change.from(), Omissions.TRANSIENT + change.from())) {
                if (change.to() == null && !reused && object.has(field)) {
                    object.drop(field);
                }
            }
        }
    }

    private void run(Migrations.OfClass step, SavedFields object) {
        try {
            step.change().accept(object, this);
        } catch (OffstageException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new OffstageException(
                    "the migration of " + step.type().getName() + " to version " + step.version() + " threw " + e, e);
        }
    }

    /** Goes on for the migrations of the world, on the world's thread. */
    void loaded(Resolver worldsNames, Binder worldsBinder) {
        names = worldsNames;
        binder = worldsBinder;
    }

    /** Whether the world has been loaded, so that objects can be read but no longer changed. */
    public boolean isLoaded() {
        return binder != null;
    }

    /** What a migration sees of a value that has nothing inside it. */
    public @Nullable Object shown(@Nullable Object value) {
        if (value instanceof SavedValue.Constant constant) {
            String name = renames.constant(constant.type(), constant.name(), 0, version);
            return Renames.isDropped(name) ? name.substring(Renames.DROPPED.length()) : name;
        }
        return value instanceof SavedValue.Word word ? word.text() : value;
    }

    /** A text that a migration sets may be the name of a constant, which later versions may rename. */
    public Object word(String text) {
        return new SavedValue.Word(text, version);
    }

    /** The elements of a value that is a container, as a list that changes it. Null for any other value. */
    public @Nullable List<@Nullable Object> elementsOf(@Nullable Object value) {
        return value instanceof SavedValue.Container container ? elements(container) : null;
    }

    List<@Nullable Object> elements(SavedValue.Container container) {
        Class<?> type = container.path == null ? names.find(container.type) : null;
        return new SavedElements(
                container, type == null ? null : names.catalog().shapeOf(type));
    }

    /** The real object for a saved value. */
    public <T> @Nullable T build(@Nullable Object saved, Class<T> type, String field) {
        if (binder == null) {
            throw new OffstageException("a migration of a class asks for " + field + " as a " + type.getSimpleName()
                    + ". Real objects are there only for a migration of the world: use get(field) here.");
        }
        try {
            T value = binder.value(saved, type);
            binder.finish();
            return value;
        } catch (Refusal refusal) {
            throw refusal.at(field);
        } finally {
            names.catalog().endLoad();
        }
    }
}
