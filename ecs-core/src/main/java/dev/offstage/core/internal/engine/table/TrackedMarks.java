package dev.offstage.core.internal.engine.table;

import dev.offstage.core.internal.engine.value.MarkedGraph;
import java.util.ArrayList;
import java.util.List;

/** Passes the game's marks for one piece of tracked state on to the values in its fields, once it has a table. */
public final class TrackedMarks {
    private final List<MarkedGraph> values = new ArrayList<>();

    void add(MarkedGraph value) {
        values.add(value);
    }

    /** Of an array of primitives, only the elements between the two indexes count as written. */
    public void mark(Object part, int from, int to) {
        for (int i = 0; i < values.size(); i++) {
            values.get(i).mark(part, from, to);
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
