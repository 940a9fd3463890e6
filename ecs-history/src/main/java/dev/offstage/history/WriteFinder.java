package dev.offstage.history;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.inspect.LiveState;
import dev.offstage.core.internal.inspect.StateView;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows a traced run, and lists each system, command or listener after whose turn a value had changed. */
final class WriteFinder implements Consumer<Cause> {
    private final Kernel kernel;
    private final long stableId;
    private final ValuePath path;
    private final boolean onlyLife;
    private final List<Write> writes = new ArrayList<>();
    private @Nullable LiveState state;
    private Value value;
    private long tick;
    private int entity;

    /** @param onlyLife whether only coming and going count */
    WriteFinder(Kernel kernel, long stableId, ValuePath path, boolean onlyLife) {
        this.kernel = kernel;
        this.stableId = stableId;
        this.path = path;
        this.onlyLife = onlyLife;
        value = path.absent();
    }

    @Override
    public void accept(Cause cause) {
        boolean first = state == null;
        if (state == null) {
            state = new LiveState(kernel.entities(), kernel.engine().model(), kernel.input()::tick);
        }
        // Spelling a value out costs far more than comparing the rows that it was made from.
        boolean suspect =
                state.refresh() || state.entity(stableId) != entity || (cause.tick() != tick && path.followsClock());
        Value now = first || (suspect && !(onlyLife && state.entity(stableId) == entity)) ? read(state) : value;
        boolean changed = suspect && differs(now);
        if (!first && (changed || cause.kind() == Cause.Kind.UNEXPLAINED)) {
            writes.add(new Write(cause, value, now));
        }
        value = now;
        tick = cause.tick();
        entity = state.entity(stableId);
    }

    private Value read(StateView from) {
        return onlyLife ? path.read(from, 0) : path.read(from);
    }

    private boolean differs(Value now) {
        return onlyLife ? now.exists() != value.exists() : !now.equals(value);
    }

    /** A trace checks what digests have. A value outside them, such as a system's undeclared field, is checked here. */
    List<Write> writesLeadingTo(StateView record) {
        Value recorded = read(record);
        if (differs(recorded)) {
            String name = "Running tick " + record.tick() + " again leaves this value otherwise than it was recorded."
                    + " It was written between ticks, or depends on something that is neither state nor input.";
            writes.add(
                    new Write(new Cause(record.tick(), Cause.Kind.UNEXPLAINED, name, 0, 0, -1, null), value, recorded));
        }
        return writes;
    }
}
