package dev.offstage.core.internal.shape;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hashed and sorted containers that have to be filled last, because their keys lead back to something that is not
 * written yet, and may hash or compare by it.
 */
public final class Refills {
    /** A key can hash by a container that is filled after its own, so each is checked again, this often at most. */
    private static final int PASSES = 4;

    @SuppressWarnings("ArrayRecordComponent")
    private record Refill(
            ValueShape shape,
            Object container,
            long[] bits,
            @Nullable Object[] children) {}

    private final List<Refill> waiting = new ArrayList<>();
    /** Those that have been filled during a restore, or null outside one. */
    private @Nullable List<Refill> filled;

    /** Takes the place of the shape's {@code write}, and like that returns the container. */
    public Object add(ValueShape shape, @Nullable Object target, long[] bits, @Nullable Object[] children) {
        Object container = shape.prepare(target, bits, children);
        waiting.add(new Refill(shape, container, bits, children));
        return container;
    }

    /**
     * Where the object is a hash table of plain fields, whose keys were written into its arrays: has it place them afresh if
     * need be, at once or, if it is incomplete, last.
     */
    public void addRehash(ValueShape shape, Object object, boolean incomplete) {
        if (shape instanceof OpenTableShape table && incomplete) {
            waiting.add(new Refill(table, object, Parts.NO_BITS, new Object[0]));
        } else if (shape instanceof OpenTableShape table) {
            table.rehashIfNeeded(object);
        }
    }

    /** Call when everything else is written. */
    public void run() {
        if (waiting.isEmpty()) {
            return;
        }
        List<Refill> refills = List.copyOf(waiting);
        waiting.clear();
        if (filled != null) {
            filled.addAll(refills);
        }
        Parts parts = new Parts();
        boolean changed = true;
        for (int pass = refills.size() == 1 ? 1 : PASSES; changed && pass > 0; pass--) {
            changed = false;
            for (Refill it : refills) {
                changed |= it.shape().refill(it.container(), it.bits(), it.children(), parts);
            }
        }
    }

    /** Call as a restore begins, which writes one row after another. */
    public void beginRestore() {
        filled = new ArrayList<>(0);
    }

    /** Fills again what a key in another row, which was not written yet, has put in the wrong place. */
    public void endRestore() {
        waiting.addAll(filled == null ? List.of() : filled);
        filled = null;
        run();
    }

    /** Forgets those of a write that did not finish. */
    public void clear() {
        waiting.clear();
    }
}
