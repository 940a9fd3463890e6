package dev.offstage.history;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.inspect.LiveState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Listens to a trace, and notes each writer after whose turn a value is another. */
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
        Value now = first || suspect ? path.read(state) : value;
        boolean changed = onlyLife ? now.exists() != value.exists() : (first || suspect) && !now.equals(value);
        if (!first && (changed || cause.kind() == Cause.Kind.UNEXPLAINED)) {
            writes.add(new Write(cause, value, now));
        }
        value = now;
        tick = cause.tick();
        entity = state.entity(stableId);
    }

    List<Write> writes() {
        return writes;
    }
}
