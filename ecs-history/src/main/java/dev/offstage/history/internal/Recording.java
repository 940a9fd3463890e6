package dev.offstage.history.internal;

import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.engine.Image;
import dev.offstage.core.internal.engine.Image.Search;
import dev.offstage.core.internal.engine.StateEngine;
import dev.offstage.core.internal.engine.TableImage;
import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.core.internal.engine.table.Rows;
import dev.offstage.core.internal.engine.table.Table;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.lifecycle.Activity;
import dev.offstage.core.internal.lifecycle.Entities;
import dev.offstage.core.internal.lifecycle.RunningTotals;
import dev.offstage.history.internal.log.ChangeLog;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One timeline's history of one block of ids: what is kept, where the world is in it, and what is evicted. */
public final class Recording {
    /** What a history takes before it holds anything. */
    private static final long FIXED_BYTES = 96 << 10;

    /** One part in so many is added to what is counted, for the small things that are not. */
    private static final int MARGIN = 64;

    private final Activity activity;
    private final RunningTotals totals;
    private final Entities entities;
    private final StateEngine engine;
    private final Simulation simulation;
    private final IdBlock block;
    private final Limits limits;

    private final List<Attachment> attachments = new ArrayList<>();
    private Ticks ticks = new Ticks();
    private @Nullable ChangeLog log;
    private @Nullable Image image;

    /** The kept tick that the image is at. */
    private long cursor;

    /** {@link RunningTotals#seconds} when the world was last at the cursor. */
    private double secondsAtCursor;

    /** {@link RunningTotals#disturbances} after the last move, or -1 if the game has had the world since. */
    private long quietAt = -1;

    /** Whether it was the byte budget that dropped the tick before the oldest. */
    private boolean cutShort;

    private boolean moveFailed;

    public Recording(Kernel kernel, IdBlock block, Limits limits) {
        activity = kernel.activity();
        totals = kernel.totals();
        entities = kernel.entities();
        engine = kernel.engine();
        this.block = block;
        this.limits = limits;

        simulation = entities.world().getSystem(Simulation.class);
    }

    public Activity activity() {
        return activity;
    }

    public Entities entities() {
        return entities;
    }

    public Model model() {
        return engine.model();
    }

    /** Changes with every tick and edit. */
    public long disturbances() {
        return totals.disturbances();
    }

    public IdBlock block() {
        return block;
    }

    public boolean isSimulation() {
        return block == entities.allocator().main();
    }

    public Ticks ticks() {
        return ticks;
    }

    public void attach(Attachment attachment) {
        attachments.add(attachment);
    }

    /** The simulation's tick, or for a stream, which counts its records, the one that it is at. */
    public long now() {
        return isSimulation() ? simulation.tick() : cursor;
    }

    /** The kept tick that the world was last recorded at or moved to. */
    public long cursor() {
        return cursor;
    }

    Image image() {
        if (image == null) {
            image = engine.trackingImage(block);
        }
        return image;
    }

    ChangeLog log() {
        if (log == null) {
            log = new ChangeLog(image(), model().weigher(), countable() - FIXED_BYTES);
        }
        return log;
    }

    /**
     * The page that has an entity of the block, at a kept tick. It is good for one more call, and is not to be written to.
     */
    public Rows pageAt(Table table, int entity, long tick) {
        TableImage tableImage = image().tableImage(table);
        return log().peek(tableImage, tableImage.pageOf(entity), tick);
    }

    /** Where an entity of the block is in its page. */
    public int rowOf(int entity) {
        return (entity - block.first()) % TableImage.PAGE;
    }

    public void record() {
        activity.requireBetweenTicks("record");
        engine.requireWhole(block, "record");
        float delta = entities.world().delta;
        boolean first = ticks.size() == 0;
        long tick = isSimulation() ? simulation.tick() : first ? 0 : cursor + 1;
        double elapsed = isSimulation() ? totals.seconds() - secondsAtCursor : delta;
        if (!(delta >= 0 && Float.isFinite(delta))) {
            throw new OffstageException("world.delta is " + delta + ": set it to the tick's length in seconds.");
        }
        entities.settle();
        image().stageChanges();
        requireRoom();
        long previous = first ? tick : cursor;
        int kept = ticks.floor(previous) + 1;
        ticks.keepFirst(kept);
        if (first || tick > cursor) {
            ticks.add(tick, first ? 0 : ticks.seconds(kept - 1) + elapsed, delta);
        }
        log().append(tick, !first);
        image().finish();
        moveFailed = false;
        arriveAt(tick);
        quietAt = -1;
        for (int i = 0; i < attachments.size(); i++) {
            attachments.get(i).recorded(previous, tick);
        }
        evict();
    }

    private void arriveAt(long tick) {
        cursor = tick;
        secondsAtCursor = totals.seconds();
    }

    /** Twice the state: the image, and room for one tick that changes all of it. */
    private void requireRoom() {
        long needed = FIXED_BYTES + 2 * log().imageBytesWithStaged();
        if (needed > countable()) {
            image().tableImages().forEach(TableImage::dropStaging);
            throw new OffstageException("History's budget of " + limits.bytes() + " bytes cannot hold one keyframe of"
                    + " this world. Raise maxBytes to " + (needed + needed / 8) + " at the very least.");
        }
    }

    private void evict() {
        int last = ticks.size() - 1;
        double earliest = ticks.seconds(last) - limits.seconds();
        int oldest = 0;
        while (oldest < last
                && (ticks.seconds(oldest + 1) <= earliest || cursor - ticks.tick(oldest + 1) >= limits.ticks())) {
            oldest++;
        }
        dropBefore(oldest, false);
        cutShort &= oldest == 0;
        if (isOverBudget()) {
            dropBefore(0, true);
        }
        while (isOverBudget() && ticks.size() > 1) {
            long tick = log().nextEviction();
            cutShort = Double.isFinite(limits.seconds()) || limits.ticks() < Long.MAX_VALUE;
            // A little at a time, because attachments give bytes back with every tick and may give enough.
            dropBefore(Math.max(1, Math.min(ticks.floor(tick), ticks.size() / 16)), tick == cursor);
        }
        if (isOverBudget()) {
            image().tableImages().forEach(TableImage::dropStaging);
        }
        log().fitInto(countable() - ownBytes());
    }

    /** Whether the byte budget keeps less than the other limits would. Without those, nothing is asked for. */
    public boolean isCutShort() {
        return cutShort;
    }

    public long maxBytes() {
        return limits.bytes();
    }

    private boolean isOverBudget() {
        return ownBytes() + log().neededBytes() > countable();
    }

    private void dropBefore(int index, boolean everyOpenStrip) {
        ticks.dropFirst(index);
        log().dropUpTo(ticks.tick(0), everyOpenStrip);
        for (int i = 0; index > 0 && i < attachments.size(); i++) {
            attachments.get(i).evicted(ticks.tick(0));
        }
    }

    public long bytes() {
        long counted = ownBytes() + (log == null ? 0 : log.bytes());
        return counted + counted / MARGIN;
    }

    /** What the budget allows to be counted. */
    private long countable() {
        return limits.bytes() - limits.bytes() / MARGIN;
    }

    private long ownBytes() {
        long bytes = log == null ? 0 : FIXED_BYTES + ticks.bytes();
        for (int i = 0; i < attachments.size(); i++) {
            bytes += attachments.get(i).bytes();
        }
        return bytes;
    }

    /**
     * Restores a kept tick.
     *
     * @param trusting whether to assume, if the last thing done was a move, that no field has been written since
     */
    public void moveTo(long tick, boolean trusting) {
        activity.requireBetweenTicks("rewind");
        int index = indexOf(tick);
        boolean quiet = trusting && quietAt == totals.disturbances();
        quietAt = -1;
        moveFailed = true;
        engine.restore(image(), quiet ? Search.MARKS : Search.THOROUGH, () -> moveImage(tick, index));
        moveFailed = false;
        quietAt = totals.disturbances();
    }

    /** Whether an exception has left the world somewhere near the cursor, in the middle of a move or of a tick. */
    public boolean isAdrift() {
        return ticks.size() > 0 && (moveFailed || (now() != cursor && activity.hasLastTickThrown()));
    }

    private void moveImage(long tick, int index) {
        log().moveTo(tick);
        arriveAt(tick);
        if (isSimulation()) {
            entities.world().setDelta(ticks.delta(index));
        }
        for (int i = 0; i < attachments.size(); i++) {
            attachments.get(i).moved(tick);
        }
    }

    /** The place of a kept tick in {@link #ticks}. Any other tick is refused. */
    public int indexOf(long tick) {
        requireRecord();
        int index = ticks.floor(tick);
        long newest = ticks.tick(ticks.size() - 1);
        if (index < 0 || tick > newest) {
            throw new OffstageException(
                    "Tick " + tick + " is not kept. Choose one from " + ticks.tick(0) + " to " + newest + ".");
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
        activity.requireBetweenTicks("clear the timeline");
        ticks = new Ticks();
        log = null;
        image = null;
        cursor = 0;
        cutShort = false;
        moveFailed = false;
        quietAt = -1;
        engine.acceptAsWhole(block);
        attachments.forEach(Attachment::cleared);
    }
}
