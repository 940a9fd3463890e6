package dev.offstage.history.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.world.Watched;
import dev.offstage.history.internal.keyframe.Keyframes;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.memory.Budget;
import dev.offstage.history.internal.memory.Limits;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.SideLog;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the parts of one timeline, which is the history of one block of ids. None of the parts knows it. */
public final class Recording {
    private final Kernel kernel;
    private final IdBlock block;
    private final List<Attachment> attachments = new ArrayList<>();
    private final List<SideLog> sideLogs = new ArrayList<>();
    private final Line line;
    private final Cursor cursor;
    private final Budget budget;
    /** Null in dense history, whose window has every tick. */
    private final @Nullable Keyframes keyframes;

    private final Retention retention;
    private final Recorder recorder;
    private final Mover mover;
    private final PastReader past;
    private final Queries queries;
    private final Splicer splicer;
    private final IdleActions idleActions;

    /** @param keyframeTicks the ticks between keyframes, 0 to space them by time, or null for dense history */
    public Recording(Kernel kernel, IdBlock block, Limits limits, @Nullable Long keyframeTicks) {
        this.kernel = kernel;
        this.block = block;
        StateEngine engine = kernel.engine();
        line = new Line(
                kernel.input(), block.equals(kernel.entities().allocator().main()));
        cursor = new Cursor(line, kernel.input(), kernel.entities().world(), kernel.totals(), attachments);
        budget = new Budget(limits.bytes());
        PackedImages packed = new PackedImages(engine.model().weigher(), limits.bytes());
        DenseWindow window = new DenseWindow(engine, block, line.ticks());
        keyframes = keyframeTicks == null
                ? null
                : new Keyframes(kernel, line, window, packed, sideLogs, keyframeTicks, budget.capacity());
        retention = new Retention(limits, budget, line, window, keyframes, packed, attachments, sideLogs);
        recorder = new Recorder(kernel, block, line, cursor, window, keyframes, packed, budget, retention);
        mover = new Mover(kernel, block, line, cursor, window, keyframes, recorder, retention);
        past = new PastReader(line, window, keyframes, packed, retention);
        queries = new Queries(kernel, block, line, past, mover);
        splicer = new Splicer(
                engine, line, cursor, window, keyframes, packed, sideLogs, budget.capacity(), limits.boundsAge());
        idleActions = new IdleActions(kernel.activity());
        if (keyframes != null) {
            kernel.input().addListener(new InputLog.Listener() {
                @Override
                public void beforeChange() {}

                @Override
                public void afterChange() {
                    recorder.fitEdits();
                }
            });
        }
        if (line.isSimulation()) {
            kernel.resimulation().join(discarded -> discarded ? recorder.setAside(sideLogs) : () -> {});
        }
    }

    /** The parts that only the simulation's timeline has. */
    public record Revisions(
            Branches branches, UndoRedo undo, UndoSteps steps, Rollback rollback, LookAhead lookAhead) {}

    /**
     * Builds those. Call it once.
     *
     * @param keepsAll whether every future that play replaces becomes a branch
     * @param mostPoints how many undo points the line keeps
     */
    public Revisions revisions(boolean keepsAll, int mostPoints) {
        Forks forks = new Forks(kernel, line, recorder, mover, splicer, retention, keepsAll, mostPoints);
        InputCheck check = new InputCheck(kernel, line, past, forks::replacements);
        attach(forks);
        attach(check);
        UndoSteps steps = new UndoSteps(kernel, line, recorder, mover, splicer, retention, forks);
        return new Revisions(
                new Branches(kernel.input(), line, recorder, past, forks),
                new UndoRedo(line, recorder, mover, forks),
                steps,
                new Rollback(kernel, line, recorder, mover, retention, forks, steps, check),
                new LookAhead(kernel, line, past, forks, recorder));
    }

    /** Records the watched rooms densely from now on, for a held rewind. History has to resimulate. */
    public void rewindWatchedRooms() {
        Watched watched = kernel.activity().partial().watched();
        if (watched == null) {
            throw new OffstageException("History is to rewind the watched rooms, but the world has no rooms. Add the"
                    + " Fidelity plugin, or leave rewindWatchedRooms() out.");
        }
        WatchedRewind rewind =
                new WatchedRewind(kernel, line, cursor, mover, retention, requireNonNull(keyframes), watched);
        mover.use(rewind);
        budget.add(rewind.window());
    }

    public void attach(Attachment attachment) {
        attachments.add(attachment);
        budget.add(attachment::bytes);
        if (attachment instanceof SideLog log) {
            sideLogs.add(log);
        }
    }

    public IdBlock block() {
        return block;
    }

    public Line line() {
        return line;
    }

    public Recorder recorder() {
        return recorder;
    }

    public Mover mover() {
        return mover;
    }

    public Retention retention() {
        return retention;
    }

    public PastReader past() {
        return past;
    }

    public Queries queries() {
        return queries;
    }

    public IdleActions idleActions() {
        return idleActions;
    }
}
