package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.MarkedGraph;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes the game's marks for one piece of tracked state on to the values in its fields, once it has a table. */
public final class TrackedMarks {
    private final List<MarkedGraph> values = new ArrayList<>();
    private @Nullable Object owner;

    /** Adds the value in one of the owner's fields. */
    void add(Object owner, MarkedGraph value) {
        this.owner = owner;
        values.add(value);
    }

    /**
     * Of an array of primitives, only the elements between the two indexes count as written. An object that no value
     * knows may be hidden inside one of theirs, as a bag's array is, so that marks everything.
     */
    @SuppressWarnings("ReferenceEquality")
    public void mark(Object part, int from, int to) {
        boolean known = part == owner;
        for (int i = 0; i < values.size(); i++) {
            known |= values.get(i).mark(part, from, to);
        }
        if (!known) {
            markAll();
        }
    }

    /** Has the next read compare everything. */
    public void markAll() {
        for (int i = 0; i < values.size(); i++) {
            values.get(i).agreeWith(null);
        }
    }

    long bytes() {
        long bytes = 0;
        for (int i = 0; i < values.size(); i++) {
            bytes += values.get(i).bytes();
        }
        return bytes;
    }
}
