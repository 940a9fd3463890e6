package dev.offstage.history.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.LargestField;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputPath;
import dev.offstage.core.internal.input.InputRunner;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.internal.world.Watched;
import dev.offstage.history.internal.keyframe.Keyframes;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.memory.Budget;
import dev.offstage.history.internal.memory.Limits;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One timeline's history of one block of ids. It records the block and moves it, and puts the other parts together. */
@SuppressWarnings("ReferenceEquality")
public final class Recording {
    private final Kernel kernel;
    private final IdleActions idleActions;
    private final IdBlock block;
    private final List<Attachment> attachments = new ArrayList<>();
    private final List<SideLog> sideLogs = new ArrayList<>();
    private final Line line;
    private final Cursor cursor;
    private final Budget budget;
    private final PackedImages packed;
    private final DenseWindow window;
    /** Null in dense history, whose window has every tick. */
    private final @Nullable Keyframes keyframes;

    private final Retention retention;
    private final PastReader past;
    private final Splicer splicer;
    /** Null unless the game has asked for it. */
    private @Nullable WatchedRewind watchedRewind;
    /** The entry that says that a tick was written to and recorded again. It serves until something refers to it. */
    private @Nullable InputEntry rewritten;
    /** The input up to here is never run again, and may be large: a game may build its level with a command. */
    private @Nullable InputEntry beforeFirstRecord;

    /** @param keyframeTicks the ticks between keyframes, 0 to space them by time, or null for dense history */
    public Recording(Kernel kernel, IdBlock block, Limits limits, @Nullable Long keyframeTicks) {
        this.kernel = kernel;
        this.block = block;
        idleActions = new IdleActions(kernel);
        StateEngine engine = kernel.engine();
        line = new Line(kernel.input(), block == kernel.entities().allocator().main());
        cursor = new Cursor(line, kernel.input(), kernel.entities().world(), kernel.totals(), attachments);
        budget = new Budget(limits.bytes());
        packed = new PackedImages(engine.model().weigher(), limits.bytes());
        window = new DenseWindow(engine, block, line.ticks());
        keyframes = keyframeTicks == null
                ? null
                : new Keyframes(kernel, line, window, packed, sideLogs, keyframeTicks, budget.capacity());
        retention = new Retention(limits, budget, line, window, keyframes, packed, attachments, sideLogs);
        past = new PastReader(line.ticks(), window, keyframes, packed, retention);
        splicer = new Splicer(
                engine, line, cursor, window, keyframes, packed, sideLogs, budget.capacity(), limits.boundsAge());
        if (line.isSimulation()) {
            kernel.resimulation().join(discarded -> discarded ? setAside() : () -> {});
        }
    }

    /** Records the watched rooms densely from now on, for a held rewind. History has to resimulate. */
    public void rewindWatchedRooms() {
        Watched watched = activity().partial().watched();
        if (watched == null) {
            throw new OffstageException("History is to rewind the watched rooms, but the world has no rooms. Add the"
                    + " Fidelity plugin, or leave rewindWatchedRooms() out.");
        }
        watchedRewind = new WatchedRewind(kernel, this, cursor, requireNonNull(keyframes), watched);
        budget.add(watchedRewind.window());
    }

    public @Nullable WatchedRewind watchedRewind() {
        return watchedRewind;
    }

    /** Whether only the watched entities are at the cursor's tick. */
    public boolean isInPart() {
        return watchedRewind != null && watchedRewind.isInPart();
    }

    public Kernel kernel() {
        return kernel;
    }

    public Activity activity() {
        return kernel.activity();
    }

    public Entities entities() {
        return kernel.entities();
    }

    public StateEngine engine() {
        return kernel.engine();
    }

    public Model model() {
        return engine().model();
    }

    public InputLog input() {
        return kernel.input();
    }

    /** Changes with every tick and edit. */
    public long disturbances() {
        return kernel.totals().disturbances();
    }

    public IdBlock block() {
        return block;
    }

    public IdleActions idleActions() {
        return idleActions;
    }

    public Line line() {
        return line;
    }

    public Retention retention() {
        return retention;
    }

    public PastReader past() {
        return past;
    }

    Splicer splicer() {
        return splicer;
    }

    public boolean isSimulation() {
        return line.isSimulation();
    }

    public Ticks ticks() {
        return line.ticks();
    }

    public InputPath path() {
        return line.path();
    }

    public long now() {
        return line.now();
    }

    public long cursor() {
        return line.cursor();
    }

    public boolean isAtRecord() {
        return line.isAtRecord();
    }

    public int indexOf(long tick) {
        return line.indexOf(tick);
    }

    public void attach(Attachment attachment) {
        attachments.add(attachment);
        budget.add(attachment::bytes);
        if (attachment instanceof SideLog log) {
            sideLogs.add(log);
        }
    }

    /** The page that has an entity of the block, at a kept tick. It is good for one more call, and is not to be written to. */
    public Rows pageAt(Table table, int entity, long tick) {
        int index = (entity - block.first()) / TableImage.PAGE;
        Rows watched = watchedRewind != null && isInPart()
                ? watchedRewind.window().page(table, index, rowOf(entity), tick)
                : null;
        return watched != null ? watched : past.page(table, index, tick);
    }

    /** Where an entity of the block is in its page. */
    public int rowOf(int entity) {
        return (entity - block.first()) % TableImage.PAGE;
    }

    /** The whole state of the simulation at a kept tick. The world stays where it is. */
    public FrozenImage imageAt(long tick) {
        line.indexOf(tick);
        return past.imageAt(tick);
    }

    /** Refuses an action that needs the world at rest, and on the timeline. */
    public void requireAtRest(String action) {
        activity().requireBetweenTicks(action);
        if (isSimulation()) {
            input().requireRealPlay(action);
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

    /** The same for ticks that will be discarded, which log no events either. */
    private Runnable setAside() {
        Deque<Runnable> ending = new ArrayDeque<>(List.of(pause()));
        sideLogs.forEach(log -> ending.push(log.setAside()));
        return () -> ending.forEach(Runnable::run);
    }

    public void record() {
        recordWithoutEvicting(!line.isEmpty() && isAtRecord());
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
        engine().requireWhole(block, "record");
        Ticks ticks = line.ticks();
        float delta = entities().world().delta;
        boolean first = line.isEmpty();
        long tick = isSimulation() ? now() : first ? 0 : cursor() + 1;
        double elapsed = isSimulation() ? cursor.elapsed() : delta;
        if (!(delta >= 0 && Float.isFinite(delta))) {
            throw new OffstageException("world.delta is " + delta + ": set it to the tick's length in seconds.");
        }
        entities().settle();
        long previous = first ? tick : cursor();
        if (!first && previous < ticks.newest()) {
            attachments.forEach(attachment -> attachment.cutting(previous));
        }
        stage(undeclaredToo);
        int kept = ticks.floor(previous) + 1;
        ticks.keepFirst(kept);
        if (first || tick > previous) {
            ticks.add(tick, first ? 0 : ticks.seconds(kept - 1) + elapsed, delta);
        }
        if (isSimulation()) {
            input().keepPast(true);
            path().recorded(input().head(), tick);
            if (first) {
                path().dropBefore(tick - 1); // what led here may be a whole session that was cleared
                beforeFirstRecord = input().head();
            } else if (beforeFirstRecord != null && tick > previous) { // by now a replay's recorder has taken them
                path().forgetLargeCommandsUpTo(beforeFirstRecord);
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

                if (LargestField.holdUnchanged(engine().capture(block), model(), budget.capacity() / 32)) {
                    stage(undeclaredToo);
                    return;
                }

            } else {
                unstage();
            }
            throw budget.tooSmallFor(needed, LargestField.of(engine().capture(block)));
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
        if (keyframes == null && isAtRecord() && input().head() != rewritten && window.isChangeStaged(undeclaredToo)) {
            input().changedOtherwise();
            rewritten = input().head();
        }
    }

    /** Gives an entry of the input to a direct edit of the cursor's record, so that the head says where the world is. */
    void noteEdits() {
        if (keyframes != null) {
            keyframes.noteEdits();
        } else if (isAtRecord()) {
            entities().settle();
            rewritten = null;
            window.stage();
            noteStagedEdit(false);
            window.unstage();
        }
    }

    /** The cursor's tick as the world has it now, with its edits noted. The caller releases its states. */
    CopiedTicks copyWorld(@Nullable FrozenImage image) {
        rewritten = null;
        return splicer.copyWorld(image);
    }

    /** Whether every direct edit has an entry in the input. Dense history misses those that share a record with a tick. */
    boolean findsEveryEdit() {
        return keyframes != null;
    }

    /**
     * Puts the world and its input at a kept tick, inside a resimulation that will be discarded. The timeline stays as it is.
     *
     * @param image that tick's, which has to be fetched before the resimulation begins
     * @return a run of the input from there to a later kept tick
     */
    InputRunner runnerFrom(long from, FrozenImage image, long to) {
        engine().restore(image);
        input().moveTo(path().at(from));
        return input().runner(path().between(from, to), entities().world()::process);
    }

    /** Restores a kept tick. */
    public void moveTo(long tick) {
        requireAtRest("rewind");
        line.indexOf(tick);
        if (watchedRewind != null) {
            watchedRewind.abandon();
        }
        rewritten = null;
        Runnable arrive = () -> cursor.beginMove(tick);
        boolean ran = false;
        if (keyframes != null) {
            ran = keyframes.restore(tick, arrive);
        } else {
            window.restore(tick, arrive);
        }
        cursor.endMove();
        if (ran) {
            retention.fitEvents();
            retention.fitAfterRun();
        }
    }

    /** Whether an exception has left the world somewhere near the cursor, in the middle of a move or of a tick. */
    public boolean isAdrift() {
        return !line.isEmpty()
                && !isInPart()
                && (line.hasMoveFailed()
                        || engine().isTorn(block)
                        || (now() != cursor() && activity().hasLastTickThrown()));
    }

    public void clear() {
        requireAtRest("clear the timeline");
        activity().partial().requireWhole();
        line.clear();
        if (isSimulation()) {
            input().keepPast(false);
        }
        retention.clear();
        engine().acceptAsWhole(block);
        attachments.forEach(Attachment::cleared);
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
