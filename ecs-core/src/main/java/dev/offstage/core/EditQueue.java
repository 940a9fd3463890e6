package dev.offstage.core;

import com.artemis.World;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.core.internal.trace.Trace.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The edits that wait for the next edit phase. Adding or applying one takes constant time. */
final class EditQueue {
    private final Clock clock;
    /** How many of the clock's edits have been taken since it was brought up to date. */
    private int taken;
    /** The edits that have been added since then. */
    private final List<Edit> added = new ArrayList<>();

    EditQueue(Clock clock) {
        this.clock = clock;
    }

    void add(Edit edit) {
        added.add(edit);
    }

    boolean isEmpty() {
        return taken == clock.edits.length && added.isEmpty();
    }

    /** Applies those that wait now. One that throws is dropped, and loses none of those behind it. */
    void apply(World world, Trace trace) {
        updateClock();
        for (int left = clock.edits.length; left > 0; left--) {
            trace.begin(Writer.EDIT, clock.edits[taken]);
            clock.edits[taken++].apply(world);
        }
        updateClock();
    }

    /** Leaves exactly the waiting edits in the clock, where they are logical state. */
    void updateClock() {
        if (taken > 0 || !added.isEmpty()) {
            clock.edits = Stream.concat(Arrays.stream(clock.edits, taken, clock.edits.length), added.stream())
                    .toArray(Edit[]::new);
            taken = 0;
            added.clear();
        }
    }
}
