package dev.offstage.history.save;

import dev.offstage.OffstageException;
import dev.offstage.history.save.internal.format.SavedFields;
import dev.offstage.history.save.internal.format.SavedValue;
import java.util.AbstractList;
import org.jspecify.annotations.Nullable;

/**
 * One object of an older save, as fields by name, for a migration to mend before it becomes a real one. Naming a field
 * that it does not have is refused with an {@link OffstageException}, and that refuses the load. It is good only during
 * the migration's call.
 */
public final class SavedObject {
    private final SavedFields saved;

    private SavedObject(SavedFields saved) {
        this.saved = saved;
    }

    /** The same view each time, so that a migration can tell when two fields hold one object. */
    static SavedObject of(SavedFields saved) {
        if (saved.view == null) {
            saved.view = new SavedObject(saved);
        }
        return (SavedObject) saved.view;
    }

    /** Whether the save has this field. */
    public boolean has(String field) {
        return saved.names().contains(field);
    }

    /**
     * A field's value: null, a boxed primitive, a string, an enum constant's name, another {@code SavedObject}, or for a
     * collection or an array of objects a list of such values that may be changed in place (a map's keys and values in
     * turn). Anything else is only good for passing to {@link #set}.
     */
    public @Nullable Object get(String field) {
        return shown(saved.get(require(field)));
    }

    /** Gives a field a value that {@link #get} gave, or one of the field's present type. */
    public SavedObject set(String field, @Nullable Object value) {
        saved.set(field, unshown(value));
        return this;
    }

    /** Moves a value to a field's new name. */
    public SavedObject rename(String from, String to) {
        saved.set(to, saved.remove(require(from)));
        return this;
    }

    /** Drops a field, without a note in the report. */
    public SavedObject remove(String field) {
        saved.remove(require(field));
        return this;
    }

    private String require(String field) {
        if (!has(field)) {
            throw new OffstageException("a migration asks for " + saved.type + "." + field + ", but the save has only "
                    + saved.names() + ". Check has() first.");
        }
        return field;
    }

    private static @Nullable Object shown(@Nullable Object value) {
        if (value instanceof SavedValue.Constant constant) {
            return constant.name();
        } else if (value instanceof SavedFields object) {
            return of(object);
        }
        return value instanceof SavedValue.Container container ? new Elements(container) : value;
    }

    private static @Nullable Object unshown(@Nullable Object value) {
        if (value instanceof SavedObject object) {
            return object.saved;
        }
        return value instanceof Elements elements ? elements.container : value;
    }

    /** A container's children as a migration sees them. */
    private static final class Elements extends AbstractList<@Nullable Object> {
        private final SavedValue.Container container;

        Elements(SavedValue.Container container) {
            this.container = container;
        }

        @Override
        public int size() {
            return container.children.size();
        }

        @Override
        public @Nullable Object get(int index) {
            return shown(container.children.get(index));
        }

        @Override
        public @Nullable Object set(int index, @Nullable Object value) {
            return shown(container.children.set(index, unshown(value)));
        }
    }
}
