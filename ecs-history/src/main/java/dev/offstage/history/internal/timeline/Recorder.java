package dev.offstage.history.internal.timeline;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.LargestField;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.history.internal.keyframe.Keyframes;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.memory.Budget;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records one block of ids as ticks of a line, and knows which direct edits the records have taken in. */
@SuppressWarnings("ReferenceEquality")
public final class Recorder {
    private final Activity activity;
    private final Entities entities;
    private final StateEngine engine;
    private final InputLog input;
    private final IdBlock block;
    private final Line line;
    private final Cursor cursor;
    private final DenseWindow window;
    private final @Nullable Keyframes keyframes;
    private final PackedImages packed;
    private final Budget budget;
    private final Retention retention;

    /** The entry that says that a tick was written to and recorded again. It serves until something refers to it. */
    private @Nullable InputEntry rewritten;

    /** The input up to here is never resimulated, and may be large: a game may build its level with a command. */
    private @Nullable InputEntry beforeFirstRecord;

    Recorder(
            Kernel kernel,
            IdBlock block,
            Line line,
            Cursor cursor,
            DenseWindow window,
            @Nullable Keyframes keyframes,
            PackedImages packed,
            Budget budget,
            Retention retention) {
        this.block = block;
        this.line = line;
        this.cursor = cursor;
        this.window = window;
        this.keyframes = keyframes;
        this.packed = packed;
        this.budget = budget;
        this.retention = retention;
        activity = kernel.activity();
        entities = kernel.entities();
        engine = kernel.engine();
        input = kernel.input();
    }

    /** Refuses an action that needs the world at rest, and on the timeline. */
    public void requireAtRest(String action) {
        activity.requireBetweenTicks(action);
        if (line.isSimulation()) {
            input.requireRealPlay(action);
        }
    }

    /**
     * Takes what is done to the world from now on for no edit, and its ticks for no time, because the caller will take it
     * all back. Returns the action that ends that.
     */
    public Runnable pause() {
        double elapsed = cursor.elapsed();
        if (keyframes != null) {
            keyframes.pause();
        }
        return () -> {
            cursor.resetElapsed(elapsed);
            if (keyframes != null) {
                keyframes.resume();
            }
        };
    }

    /** Makes room for the keyframe that noting an edit may have taken, unless a resimulation still needs the others. */
    public void fitEdits() {
        if (!activity.isResimulating()) {
            retention.fitAfterChange();
        }
    }

    /** The same as {@link #pause} for ticks that will be discarded, which log no events either. */
    Runnable setAside(List<SideLog> sideLogs) {
        Deque<Runnable> ending = new ArrayDeque<>(List.of(pause()));
        sideLogs.forEach(log -> ending.push(log.setAside()));
        return () -> ending.forEach(Runnable::run);
    }

    public void record() {
        recordWithoutEvicting(!line.isEmpty() && line.isAtRecord());
        retention.enforce();
    }

    /** For the sake of a move that must not lose its target. The limits apply again at its end, or the next record. */
    void recordWithoutEvicting() {
        recordWithoutEvicting(false);
    }

    /**
     * The same, after the game may have edited the world on purpose.
     *
     * @param undeclaredToo whether a change to undeclared state alone counts as an edit. Otherwise it is taken for a trace of
     *     drawing between ticks, such as a draw from libGDX's generator, which must not stand in the way of a rollback
     */
    void recordWithoutEvicting(boolean undeclaredToo) {
        requireAtRest("record");
        engine.requireWhole(block, "record");
        Ticks ticks = line.ticks();
        float delta = entities.world().delta;
        boolean first = line.isEmpty();
        long tick = line.isSimulation() ? line.now() : first ? 0 : line.cursor() + 1;
        double elapsed = line.isSimulation() ? cursor.elapsed() : delta;
        if (!(delta >= 0 && Float.isFinite(delta))) {
            throw new OffstageException("world.delta is " + delta + ": set it to the tick's length in seconds.");
        }
        entities.settle();
        long previous = first ? tick : line.cursor();
        if (!first && previous < ticks.newest()) {
            cursor.cutting(previous);
        }
        stage(undeclaredToo);
        int kept = ticks.floor(previous) + 1;
        ticks.keepFirst(kept);
        if (first || tick > previous) {
            ticks.add(tick, first ? 0 : ticks.seconds(kept - 1) + elapsed, delta);
        }
        if (line.isSimulation()) {
            input.keepPast(true);
            line.path().recorded(input.head(), tick);
            if (first) {
                line.path().dropBefore(tick - 1); // what led here may be a whole session that was cleared
                beforeFirstRecord = input.head();
            } else if (beforeFirstRecord != null && tick > previous) { // by now a replay's recorder has taken them
                line.path().forgetLargeCommandsUpTo(beforeFirstRecord);
                beforeFirstRecord = null;
            }
        }
        if (keyframes != null) {
            keyframes.record(tick);
        } else {
            window.append(tick);
        }
        cursor.recorded(previous, tick);
    }

    /** Reads the settled world for a record. A refusal leaves no trace. */
    private void stage(boolean undeclaredToo) {
        if (keyframes != null) {
            keyframes.stage(undeclaredToo);
        } else if (line.isEmpty()) {
            window.open(budget.capacity());
        } else {
            window.stage();
        }
        // Dense history needs the image, and room for one tick that changes all of it.
        long needed = keyframes != null ? keyframes.leastCapacity() : 2 * window.imageBytesWithStaged();
        if (needed > budget.capacity()) {
            if (line.isEmpty()) {
                clearStores();
                if (LargestField.holdUnchanged(engine.capture(block), engine.model(), budget.capacity() / 32)) {
                    stage(undeclaredToo);
                    return;
                }
            } else {
                unstage();
            }
            throw budget.tooSmallFor(needed, LargestField.of(engine.capture(block)));
        }
        noteStagedEdit(undeclaredToo);
    }

    private void unstage() {
        if (!window.isEmpty()) {
            window.unstage();
        }
        if (keyframes != null) {
            keyframes.refuse();
        }
    }

    private void noteStagedEdit(boolean undeclaredToo) {
        if (keyframes == null
                && line.isAtRecord()
                && input.head() != rewritten
                && window.isChangeStaged(undeclaredToo)) {
            input.changedOtherwise();
            rewritten = input.head();
        }
    }

    /** Makes an entry in the input for a direct edit of the cursor's record, so that the head says where the world is. */
    void noteEdits() {
        if (keyframes != null) {
            keyframes.noteEdits();
        } else if (line.isAtRecord()) {
            entities.settle();
            rewritten = null;
            window.stage();
            noteStagedEdit(false);
            window.unstage();
        }
    }

    /** Makes the next direct edit of the cursor's record get a new entry, because something now refers to the head or the world has left it. */
    void closeEntry() {
        rewritten = null;
    }

    /** Whether every direct edit has an entry in the input. Dense history misses those that share a record with a tick. */
    boolean findsEveryEdit() {
        return keyframes != null;
    }

    public void clear() {
        requireAtRest("clear the timeline");
        activity.partial().requireWhole();
        line.clear();
        if (line.isSimulation()) {
            input.keepPast(false);
        }
        retention.clear();
        engine.acceptAsWhole(block);
        cursor.cleared();
        clearStores();
    }

    private void clearStores() {
        window.close();
        if (keyframes != null) {
            keyframes.clear();
        }
        packed.clear();
    }
}
