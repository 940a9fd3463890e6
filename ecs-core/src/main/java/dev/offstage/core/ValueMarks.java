package dev.offstage.core;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.table.TrackedMarks;
import dev.offstage.core.state.Shared;
import java.lang.reflect.Array;

/**
 * Reports writes inside one piece of tracked state that is {@link StateModel#marked(String) marked}, so that recording
 * compares only those parts. Get it once, from {@link Simulation#marks(String)}, and use it on the world's thread.
 *
 * <p>Mark the very object that is written: for {@code grid[y][x]} that is {@code grid[y]}, for {@code list.add(item)} the
 * list, and for {@code item.count++} the item. A mark may come before or after its write, within a tick. The tracked
 * object's own fields need none. A write without a mark may be neither recorded nor undone: {@link
 * Core.Builder#checkMarks} finds those. Without history, marks do nothing.
 *
 * <p>The whole value is still compared on a tick on which a mutable object joins it, leaves it or moves within it, and
 * on one on which an object is marked that history does not know.
 */
@Shared
public final class ValueMarks {
    private final TrackedMarks marks;

    ValueMarks(TrackedMarks marks) {
        this.marks = marks;
    }

    /** Says that an object's fields, or an array's or a collection's content, have changed. */
    public void mark(Object part) {
        marks.mark(part, 0, Integer.MAX_VALUE);
    }

    /** Says that one element of an array has changed. */
    public void mark(Object array, int index) {
        mark(array, index, index + 1);
    }

    /**
     * Says that a range of an array has changed.
     *
     * @param to the index after its last element
     * @throws OffstageException if the range is not inside the array
     */
    public void mark(Object array, int from, int to) {
        if (!array.getClass().isArray()) {
            throw new OffstageException("Only an array's elements can be marked by index, not those of a "
                    + array.getClass().getSimpleName() + ". Mark it without one.");
        } else if (from < 0 || to < from || to > Array.getLength(array)) {
            throw new OffstageException("Cannot mark from " + from + " up to " + to + " in an array of "
                    + Array.getLength(array) + ". Give the indexes that were written.");
        }
        marks.mark(array, from, to);
    }

    /** Says that anything may have changed, as after generating a level. The next record compares it all. */
    public void markAll() {
        marks.markAll();
    }
}
