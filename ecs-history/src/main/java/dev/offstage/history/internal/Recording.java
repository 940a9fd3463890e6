package dev.offstage.history.internal;

import com.artemis.BaseSystem;
import dev.offstage.OffstageException;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.artemis.Privates;
import dev.offstage.core.internal.engine.Image;
import dev.offstage.core.internal.engine.Image.Search;
import dev.offstage.core.internal.engine.ListenerGuard;
import dev.offstage.core.internal.engine.Restorer;
import dev.offstage.core.internal.engine.TableImage;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.history.internal.log.ChangeLog;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One timeline's history of one block of ids: what is kept, where the world is in it, and what is evicted. */
public final class Recording {
    /** What a history takes before it holds anything. */
    private static final long FIXED_BYTES = 96 << 10;

    private final Kernel kernel;
    private final Simulation simulation;
    private final IdBlock block;
    private final Limits limits;
    private final ListenerGuard callbacks;
    private final List<Attachment> attachments = new ArrayList<>();
    private Ticks ticks = new Ticks();
    private @Nullable ChangeLog log;
    private @Nullable Image image;

    /** The kept tick that the image is at. */
    private long cursor;

    /** {@link Kernel#seconds} when the world was last at the cursor. */
    private double secondsAtCursor;

    /** {@link Kernel#disturbances} after the last move, or -1 if the game has had the world since. */
    private long quietAt = -1;

    public Recording(Kernel kernel, IdBlock block, Limits limits, ListenerGuard callbacks) {
        this.kernel = kernel;
        this.block = block;
        this.limits = limits;
        this.callbacks = callbacks;
        simulation = kernel.world().getSystem(Simulation.class);
    }

    /** The recording behind a timeline, which its public face does not show. */
    public static Recording of(@Nullable BaseSystem timeline) {
        if (timeline == null) {
            throw new OffstageException("The timeline is null. Add the History plugin to the world, and ask for its"
                    + " Timeline once the world is built.");
        }
        return Privates.get(timeline.getClass(), "recording", timeline);
    }

    public Kernel kernel() {
        return kernel;
    }

    public IdBlock block() {
        return block;
    }

    public ListenerGuard callbacks() {
        return callbacks;
    }

    public boolean isSimulation() {
        return block == kernel.allocator().main();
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
            image = new Image(kernel, block, true);
        }
        return image;
    }

    ChangeLog log() {
        if (log == null) {
            log = new ChangeLog(image(), limits.bytes() - FIXED_BYTES);
        }
        return log;
    }

    public void record() {
        kernel.requireBetweenTicks("record");
        float delta = kernel.world().delta;
        boolean first = ticks.size() == 0;
        long tick = isSimulation() ? simulation.tick() : first ? 0 : cursor + 1;
        double elapsed = isSimulation() ? kernel.seconds() - secondsAtCursor : delta;
        if (!(delta >= 0 && Float.isFinite(delta))) {
            throw new OffstageException("world.delta is " + delta + ": set it to the tick's length in seconds.");
        }
        kernel.settle();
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
        arriveAt(tick);
        quietAt = -1;
        for (int i = 0; i < attachments.size(); i++) {
            attachments.get(i).recorded(previous, tick);
        }
        evict();
    }

    private void arriveAt(long tick) {
        cursor = tick;
        secondsAtCursor = kernel.seconds();
    }

    /** Twice the state: the image, and room for one tick that changes all of it. */
    private void requireRoom() {
        long needed = FIXED_BYTES + 2 * log().imageBytesWithStaged();
        if (needed > limits.bytes()) {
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
        if (bytes() > limits.bytes()) {
            dropBefore(0, true);
        }
        while (bytes() > limits.bytes() && ticks.size() > 1) {
            long tick = log().nextEviction();
            // A little at a time, because attachments give bytes back with every tick and may give enough.
            dropBefore(Math.max(1, Math.min(ticks.floor(tick), ticks.size() / 16)), tick == cursor);
        }
        if (bytes() > limits.bytes()) {
            image().tableImages().forEach(TableImage::dropStaging);
        }
    }

    private void dropBefore(int index, boolean everyOpenStrip) {
        ticks.dropFirst(index);
        log().dropUpTo(ticks.tick(0), everyOpenStrip);
        for (int i = 0; index > 0 && i < attachments.size(); i++) {
            attachments.get(i).evicted(ticks.tick(0));
        }
    }

    public long bytes() {
        long bytes = log == null ? 0 : FIXED_BYTES + log.bytes() + ticks.bytes();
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
        kernel.requireBetweenTicks("rewind");
        int index = indexOf(tick);
        boolean quiet = trusting && quietAt == kernel.disturbances();
        Restorer restorer = new Restorer(image(), callbacks, quiet ? Search.MARKS : Search.THOROUGH);
        quietAt = -1;
        log().moveTo(tick);
        arriveAt(tick);
        for (int i = 0; i < attachments.size(); i++) {
            attachments.get(i).moved(tick);
        }
        if (isSimulation()) {
            kernel.world().setDelta(ticks.delta(index));
        }
        restorer.run();
        quietAt = kernel.disturbances();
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
        kernel.requireBetweenTicks("clear the timeline");
        ticks = new Ticks();
        log = null;
        image = null;
        cursor = 0;
        quietAt = -1;
        attachments.forEach(Attachment::cleared);
    }
}
