package dev.offstage.core.internal.ids;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The change marks of one table: the entities that may have changed. Each reader has a {@link Cursor} of its own. A mark
 * costs one bit however many readers there are, and nothing while there is none.
 */
@SuppressWarnings("ReferenceEquality")
public final class DirtySet {
    /** One reader's view: the entities that were marked since it was opened or last cleared. */
    public final class Cursor {
        private final SparseIds marked = new SparseIds();

        private Cursor() {}

        /** Fills a list with the block's marked entities, in ascending order. */
        public void list(IdBlock block, IntArrayList out) {
            handOut(null);
            marked.list(block, out);
        }

        public void clear() {
            handOut(this);
            marked.clear();
        }

        public void close() {
            cursors.removeIf(reference -> reference.get() == this);
            watched = !cursors.isEmpty();
        }
    }

    /** Marks that no cursor has been given yet. */
    private final SparseIds unread = new SparseIds();

    /** Weak, so that a reader which is simply dropped stops costing time. */
    private final List<WeakReference<Cursor>> cursors = new ArrayList<>();

    private boolean watched;

    public Cursor openCursor() {
        handOut(null);
        Cursor cursor = new Cursor();
        cursors.add(new WeakReference<>(cursor));
        watched = true;
        return cursor;
    }

    public void mark(int entity) {
        if (watched) {
            unread.add(entity);
        }
    }

    public void markAll(SparseIds entities) {
        if (watched) {
            unread.addAll(entities);
        }
    }

    private void handOut(@Nullable Cursor except) {
        for (int i = cursors.size() - 1; i >= 0 && unread.size() > 0; i--) {
            Cursor cursor = cursors.get(i).get();
            if (cursor == null) {
                cursors.remove(i);
            } else if (cursor != except) {
                cursor.marked.addAll(unread);
            }
        }
        unread.clear();
    }
}
