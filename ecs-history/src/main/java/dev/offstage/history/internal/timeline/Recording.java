package dev.offstage.history.internal.timeline;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputPath;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.internal.world.RunningTotals;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.memory.Limits;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One timeline's history of one block of ids: what is kept, and where the world is in it. */
@SuppressWarnings("ReferenceEquality")
public final class Recording {
    private final Kernel kernel;
    private final Activity activity;
    private final RunningTotals totals;
    private final IdBlock block;
    private final Budget budget;
    private final States states;
    private final List<Attachment> attachments = new ArrayList<>();
    private final List<SideLog> sideLogs = new ArrayList<>();

    /** The input that led to the newest record. A stream has none. */
    private final InputPath path = new InputPath();

    private Ticks ticks = new Ticks();
    private PackedImages packedImages;

    /** The kept tick that the world was last recorded at or moved to. */
    private long cursor;

    /** {@link RunningTotals#seconds} when the world was last at the cursor. */
    private double secondsAtCursor;

    /** {@link RunningTotals#disturbances} after the last move, or -1 if the game has had the world since. */
    private long quietAt = -1;

    private boolean moveFailed;
    private int detours;

    public Recording(Kernel kernel, IdBlock block, Limits limits, Function<Recording, States> keeping) {
        this.kernel = kernel;
        this.block = block;
        budget = new Budget(this, attachments, limits);
        activity = kernel.activity();
        totals = kernel.totals();
        packedImages = new PackedImages(kernel.engine().model().weigher(), limits.bytes());
        states = keeping.apply(this);
    }

    public Kernel kernel() {
        return kernel;
    }

    public Activity activity() {
        return activity;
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
        return totals.disturbances();
    }

    public IdBlock block() {
        return block;
    }

    public boolean isSimulation() {
        return block == entities().allocator().main();
    }

    public Budget budget() {
        return budget;
    }

    public Ticks ticks() {
        return ticks;
    }

    public InputPath path() {
        return path;
    }

    public States states() {
        return states;
    }

    public PackedImages packedImages() {
        return packedImages;
    }

    public List<SideLog> sideLogs() {
        return sideLogs;
    }

    public void attach(Attachment attachment) {
        attachments.add(attachment);
        if (attachment instanceof SideLog log) {
            sideLogs.add(log);
        }
    }

    /** The simulation's tick, or for a stream, which counts its records, the one that it is at. */
    public long now() {
        return isSimulation() ? input().tick() : cursor;
    }

    /** The kept tick that the world was last recorded at or moved to. */
    public long cursor() {
        return cursor;
    }

    /** Whether the simulation has had no tick and no known edit since the cursor's record. */
    public boolean isAtRecord() {
        return isSimulation() && ticks.size() > 0 && now() == cursor && input().head() == path.at(cursor);
    }

    /** Whether the world has been moved back, and has neither returned to the present nor run on. */
    public boolean isInPast() {
        return ticks.size() > 0 && now() == cursor && cursor < ticks.newest();
    }

    /**
     * The page that has an entity of the block, at a kept tick. It is good for one more call, and is not to be written to.
     */
    public Rows pageAt(Table table, int entity, long tick) {
        return states.page(table, (entity - block.first()) / TableImage.PAGE, tick);
    }

    /** Where an entity of the block is in its page. */
    public int rowOf(int entity) {
        return (entity - block.first()) % TableImage.PAGE;
    }

    /** Refuses an action that needs the world at rest, and on the timeline. */
    public void requireAtRest(String action) {
        activity.requireBetweenTicks(action);
        if (isSimulation()) {
            input().requireRealPlay(action);
        }
    }

    /** Gives what ends it. */
    Runnable beginDetour() {
        double seconds = totals.seconds();
        float delta = entities().world().delta;
        boolean wasResimulating = activity.isResimulating();
        detours++;
        activity.setResimulating(true);
        return () -> {
            detours--;
            activity.setResimulating(wasResimulating);
            entities().world().setDelta(delta);
            secondsAtCursor += detours == 0 ? totals.seconds() - seconds : 0;
            quietAt = -1;
        };
    }

    public void record() {
        recordWithoutEvicting();
        budget.enforce();
    }

    /** For the sake of a move that must not lose its target. The limits apply again at its end, or the next record. */
    public void recordWithoutEvicting() {
        requireAtRest("record");
        engine().requireWhole(block, "record");
        float delta = entities().world().delta;
        boolean first = ticks.size() == 0;
        long tick = isSimulation() ? now() : first ? 0 : cursor + 1;
        double elapsed = isSimulation() ? totals.seconds() - secondsAtCursor : delta;
        if (!(delta >= 0 && Float.isFinite(delta))) {
            throw new OffstageException("world.delta is " + delta + ": set it to the tick's length in seconds.");
        }
        entities().settle();
        long previous = first ? tick : cursor;
        if (!first && previous < ticks.newest()) {
            attachments.forEach(attachment -> attachment.cutting(previous));
        }
        states.prepareRecord(tick);
        int kept = ticks.floor(previous) + 1;
        ticks.keepFirst(kept);
        if (first || tick > cursor) {
            ticks.add(tick, first ? 0 : ticks.seconds(kept - 1) + elapsed, delta);
        }
        if (isSimulation()) {
            input().keepPast(true);
            path.recorded(input().head(), tick);
            if (first) {
                path.dropBefore(tick - 1); // what led here may be a whole session that was cleared
            }
        }
        states.record(previous, tick, first);
        moveFailed = false;
        arriveAt(tick);
        quietAt = -1;
        for (int i = 0; i < attachments.size(); i++) {
            attachments.get(i).recorded(previous, tick);
        }
    }

    private void arriveAt(long tick) {
        cursor = tick;
        secondsAtCursor = totals.seconds();
    }

    /**
     * Restores a kept tick.
     *
     * @param trusting whether to assume, if the last thing done was a move, that no field has been written since
     */
    public void moveTo(long tick, boolean trusting) {
        requireAtRest("rewind");
        indexOf(tick);
        boolean quiet = trusting && quietAt == totals.disturbances();
        quietAt = -1;
        states.restore(tick, quiet, () -> beginArriving(tick));
        moveFailed = false;
        quietAt = totals.disturbances();
    }

    private void beginArriving(long tick) {
        moveFailed = true;
        arriveAt(tick);
        if (isSimulation()) {
            input().moveTo(path.at(tick));
            entities().world().setDelta(ticks.delta(ticks.floor(tick)));
        }
        for (int i = 0; i < attachments.size(); i++) {
            attachments.get(i).moved(tick);
        }
    }

    /** Whether an exception has left the world somewhere near the cursor, in the middle of a move or of a tick. */
    public boolean isAdrift() {
        return ticks.size() > 0
                && (moveFailed || engine().isTorn(block) || (now() != cursor && activity.hasLastTickThrown()));
    }

    /** The cursor's tick as it is recorded now. The caller releases its states. */
    public CopiedTicks copyCursor() {
        return copy(cursor, cursor, states.copyCursor());
    }

    /** The ticks from a kept one to the newest. The caller releases its states. */
    public CopiedTicks copyFrom(long tick) {
        return copy(tick, ticks.newest(), states.copyFrom(tick));
    }

    private CopiedTicks copy(long from, long to, States.Copy copy) {
        Ticks own = new Ticks();
        own.addAll(ticks, indexOf(from), indexOf(to) + 1);
        Map<SideLog, SideLog.Copy> logs = new HashMap<>(2);
        sideLogs.forEach(log -> logs.put(log, log.copy(from, to)));
        long inputBytes = 0;
        for (InputEntry entry = path.at(to); entry != null && entry.tick() > from; entry = entry.parent()) {
            inputBytes += entry.bytes();
        }
        return new CopiedTicks(own, path.at(to), inputBytes, copy, logs);
    }

    /**
     * Puts a stretch in the place of the ticks from its first on, and the world at its last.
     *
     * @param replaced runs once the timeline has changed, even if writing the world then throws
     */
    public void replace(CopiedTicks stretch, Runnable replaced) {
        quietAt = -1;
        states.replace(stretch, () -> {
            ticks.keepFirst(indexOf(stretch.first()));
            ticks.addAll(stretch.ticks(), 0, stretch.ticks().size());
            path.follow(stretch.head());
            sideLogs.forEach(log -> log.replace(
                    stretch.first(), stretch.last(), stretch.sideLogs().get(log)));
            replaced.run();
            beginArriving(stretch.last());
        });
        moveFailed = false;
    }

    /** The place of a kept tick in {@link #ticks}. Any other tick is refused. */
    public int indexOf(long tick) {
        requireRecord();
        int index = ticks.floor(tick);
        if (index < 0 || tick > ticks.newest()) {
            throw new OffstageException(
                    "Tick " + tick + " is not kept. Choose one from " + ticks.oldest() + " to " + ticks.newest() + ".");
        } else if (ticks.tick(index) != tick) {
            throw new OffstageException("Tick " + tick + " was not recorded. The nearest that were are "
                    + ticks.tick(index) + " and " + ticks.tick(index + 1) + ".");
        }
        return index;
    }

    public void requireRecord() {
        if (ticks.size() == 0) {
            throw new OffstageException("Nothing has been recorded yet. Call timeline.record() after each tick.");
        }
    }

    public void clear() {
        requireAtRest("clear the timeline");
        ticks = new Ticks();
        path.clear();
        if (isSimulation()) {
            input().keepPast(false);
        }
        states.clear();
        cursor = 0;
        budget.clear();
        moveFailed = false;
        quietAt = -1;
        engine().acceptAsWhole(block);
        attachments.forEach(Attachment::cleared);
        packedImages = new PackedImages(model().weigher(), budget.limits().bytes());
    }
}
