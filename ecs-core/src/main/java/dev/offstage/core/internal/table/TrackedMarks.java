package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.graph.MarkedGraph;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The game's change marks inside one piece of tracked state. Each reader has a {@link Cursor} of its own. */
@SuppressWarnings("ReferenceEquality")
public final class TrackedMarks {
    /** One reader's view: for each field, the copy that it last read and the objects that were marked since. */
    public final class Cursor {
        private final Object owner;

        /** By graph column. */
        private final MarkedGraph[] values;

        private final WeakReference<@Nullable Cursor> self = new WeakReference<>(this);

        private Cursor(Object owner, int graphWidth, Freezer freezer) {
            this.owner = owner;
            values = new MarkedGraph[graphWidth];
            Arrays.setAll(values, column -> new MarkedGraph(freezer));
        }

        /** Returns the marks of a field that is about to be read. */
        MarkedGraph beginReading(int graphColumn) {
            lastReader = self;
            return values[graphColumn];
        }

        /** An object that no value knows may be hidden inside one of theirs, as a bag's array is, so that marks everything. */
        private void mark(Object part, int from, int to) {
            boolean known = part == owner;
            for (MarkedGraph value : values) {
                known |= value.mark(part, from, to);
            }
            if (!known) {
                markAll();
            }
        }

        /** Has this reader's next read compare everything. */
        public void markAll() {
            for (MarkedGraph value : values) {
                value.agreeWith(null);
            }
        }

        /** Heap bytes of its indexes. */
        public long bytes() {
            long bytes = 0;
            for (MarkedGraph value : values) {
                bytes += value.bytes();
            }
            return bytes;
        }

        public void close() {
            self.clear();
        }
    }

    /** Weak, so that a reader which is simply dropped stops costing time. */
    private final List<WeakReference<@Nullable Cursor>> cursors = new ArrayList<>();

    /** A restore reads a value just before it writes it, so this is the cursor of the image that is being restored. */
    private WeakReference<@Nullable Cursor> lastReader = new WeakReference<>(null);

    /** Returns a cursor whose first read compares everything. */
    Cursor openCursor(Object owner, Schema schema) {
        Cursor cursor = new Cursor(owner, schema.graphWidth(), schema.values.freezer());
        cursors.removeIf(reference -> reference.get() == null);
        cursors.add(cursor.self);
        return cursor;
    }

    /** Marks an object. Of an array of primitives, only the elements between the two indexes count as written. */
    public void mark(Object part, int from, int to) {
        for (int i = 0; i < cursors.size(); i++) {
            Cursor cursor = cursors.get(i).get();
            if (cursor != null) {
                cursor.mark(part, from, to);
            }
        }
    }

    /** Has every reader's next read compare everything. */
    public void markAll() {
        for (int i = 0; i < cursors.size(); i++) {
            Cursor cursor = cursors.get(i).get();
            if (cursor != null) {
                cursor.markAll();
            }
        }
    }

    /**
     * Makes a field's value agree with a graph by writing only the objects that differ, and marks those for the other readers.
     * Returns false if it has written nothing. The caller then writes the whole value, so every reader will compare all of it.
     */
    boolean write(int graphColumn, @Nullable Graph target, @Nullable Object root, Object owner) {
        Cursor writer = lastReader.get();
        MarkedGraph own = writer == null ? null : writer.values[graphColumn];
        Graph before = own == null || target == null || root == null ? null : own.write(target, root, owner);
        for (int i = 0; i < cursors.size(); i++) {
            Cursor cursor = cursors.get(i).get();
            if (cursor != null && before == null) {
                cursor.values[graphColumn].agreeWith(null);
            } else if (cursor != null && cursor != writer) {
                cursor.values[graphColumn].markDifferences(requireNonNull(before), requireNonNull(target));
            }
        }
        return before != null;
    }
}
