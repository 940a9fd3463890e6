package dev.offstage.history.save;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.format.Migrator;
import dev.offstage.core.internal.save.format.SavedFields;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One object of an older save, as fields by name. A migration of its class changes it before it becomes a real one, and a
 * migration of the world can read it. Naming a field that it does not have is refused with an {@link OffstageException}, and
 * that refuses the load. It is good only during the migration's call.
 */
public final class SavedObject {
    private final SavedFields saved;
    private final Migrator migrator;

    private SavedObject(SavedFields saved, Migrator migrator) {
        this.saved = saved;
        this.migrator = migrator;
    }

    /** The same view each time, so that a migration can tell when two fields hold one object. */
    static SavedObject of(SavedFields saved, Migrator migrator) {
        if (saved.view == null) {
            saved.view = new SavedObject(saved, migrator);
        }
        return (SavedObject) saved.view;
    }

    /** Whether the save has this field. For a migration of the world, one that was dropped counts too. */
    public boolean has(String field) {
        return saved.has(field) || (migrator.isLoaded() && saved.dropped().containsKey(field));
    }

    /**
     * A field's value: null, a boxed primitive, a string, an enum constant's name, another {@code SavedObject}, or for a
     * collection or an array of objects a list of such values that may be changed in place (a map's keys and values in
     * turn). Anything else is only good for passing to {@link #set}.
     */
    public @Nullable Object get(String field) {
        return shown(savedValue(field));
    }

    /** A field's value as a real object, for a migration of the world. Numbers are converted where they fit exactly. */
    public <T> @Nullable T get(String field, Class<T> type) {
        return migrator.build(savedValue(field), type, saved.type + "." + field);
    }

    private @Nullable Object savedValue(String field) {
        return saved.has(require(field)) ? saved.get(field) : saved.dropped().get(field);
    }

    /**
     * Gives a field a value that {@link #get(String)} returned, or one of the field's present type. The load is refused if
     * this adds a field that the class does not have after the last update.
     */
    public SavedObject set(String field, @Nullable Object value) {
        requireNotLoaded();
        migrator.set(saved, field, unshown(value));
        return this;
    }

    /** Moves a value to a field's new name. */
    public SavedObject rename(String from, String to) {
        requireNotLoaded();
        migrator.set(saved, to, saved.remove(require(from)));
        return this;
    }

    /** Drops a field, without a note in the report. */
    public SavedObject remove(String field) {
        requireNotLoaded();
        saved.drop(require(field));
        return this;
    }

    private String require(String field) {
        if (!has(field)) {
            throw new OffstageException("a migration asks for " + saved.type + "." + field + ", but the save has only "
                    + saved.names() + ". Check has() first.");
        }
        return field;
    }

    private void requireNotLoaded() {
        if (migrator.isLoaded()) {
            throw new OffstageException(
                    "A saved " + saved.type + " cannot be changed once the world is loaded. Change the"
                            + " world instead, or use a migration of that class.");
        }
    }

    private @Nullable Object shown(@Nullable Object value) {
        if (value instanceof SavedFields object) {
            return of(object, migrator);
        }
        List<@Nullable Object> elements = migrator.elementsOf(value);
        return elements != null ? new Elements(requireNonNull(value), elements) : migrator.shown(value);
    }

    private @Nullable Object unshown(@Nullable Object value) {
        if (value instanceof SavedObject object) {
            return object.saved;
        } else if (value instanceof String text) {
            return migrator.word(text);
        }
        return value instanceof Elements elements ? elements.container : value;
    }

    /** A container's elements as a migration sees them. */
    private final class Elements extends AbstractList<@Nullable Object> {
        private final Object container;
        private final List<@Nullable Object> elements;

        Elements(Object container, List<@Nullable Object> elements) {
            this.container = container;
            this.elements = elements;
        }

        @Override
        public int size() {
            return elements.size();
        }

        @Override
        public @Nullable Object get(int index) {
            return shown(elements.get(index));
        }

        @Override
        public @Nullable Object set(int index, @Nullable Object value) {
            requireNotLoaded();
            return shown(elements.set(index, unshown(value)));
        }

        @Override
        public void add(int index, @Nullable Object value) {
            requireNotLoaded();
            elements.add(index, unshown(value));
            modCount++;
        }

        @Override
        public @Nullable Object remove(int index) {
            requireNotLoaded();
            modCount++;
            return shown(elements.remove(index));
        }
    }
}
