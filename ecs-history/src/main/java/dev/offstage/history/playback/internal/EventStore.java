package dev.offstage.history.playback.internal;

import com.artemis.World;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.SideLog;
import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.internal.timeline.Recording;
import dev.offstage.history.playback.internal.Loops.Loop;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an event log stores: a batch for each tick that had events, kept and dropped with the timeline's ticks. */
public final class EventStore implements SideLog {
    public static final int SINGLE = 0;
    public static final int START = 1;
    public static final int STOP = 2;

    private record Saved(List<EventBatch> batches, TickRanges forgotten, long bytes) implements SideLog.Copy {}

    public final Loops loops = new Loops();
    public final ForgottenEvents forgotten;

    /** Rows that wait for the next record. */
    public final IntArrayList pending = new IntArrayList();

    final List<EventCursor> cursors = new ArrayList<>();

    private final Activity activity;
    private final IdAllocator allocator;
    private final IdBlock block;
    private final Line line;
    private final IntArrayList rows = new IntArrayList();
    private final EventBatches batches = new EventBatches();

    private long newest = Long.MIN_VALUE;
    private long rewrites;
    private boolean pinsNext;
    private boolean deaf;

    /** Seconds for which events outlive their tick, because their effects reach into ticks that are still kept. */
    private double linger;

    public EventStore(World world, Recording recording) {
        Kernel kernel = world.getSystem(Kernel.class);
        activity = kernel.activity();
        allocator = kernel.entities().allocator();
        line = recording.line();
        block = recording.block();
        forgotten = new ForgottenEvents(line, recording.past(), batches);
        recording.attach(this);
        world.getSystem(Simulation.class).addRestoreListener(restore -> {
            for (int i = 0; i < cursors.size() && !deaf; i++) {
                cursors.get(i).restored(block.counter().next());
            }
        });
    }

    public void lingerAtLeast(double seconds) {
        linger = Math.max(linger, seconds);
    }

    /** Changes when a tick that was recorded is replaced or dropped, other than by eviction. */
    public long rewrites() {
        return rewrites;
    }

    /** Whether an event about a subject that is logged now is to be added to {@link #pending}. */
    public boolean admitsEvent(int subject) {

        if (deaf || activity.isRestoring() || (activity.isResimulating() && !line.isSimulation())) {
            return false;
        }
        pinsNext |= !activity.isTicking();
        for (int i = 0; i < cursors.size() && block.contains(subject); i++) {
            cursors.get(i).logged(subject, allocator.slot(subject));
        }
        return true;
    }

    /** Whether it ignores what is logged now, because the tick will be discarded and its events are not missing. */
    public boolean isDeaf() {
        return deaf;
    }

    int size() {
        return batches.size();
    }

    public EventBatch get(int index) {
        return batches.get(index);
    }

    /** The index of the first batch after a tick, or the size. */
    public int after(long tick) {
        return batches.after(tick);
    }

    /** How many events a tick has. */
    int countAt(long tick) {
        EventBatch batch = batches.at(tick);
        return batch == null ? 0 : batch.size;
    }

    /** By the time of the record, a playhead may have taken its listeners back to their places. */
    @Override
    public void cutting(long tick) {
        cursors.forEach(cursor -> cursor.beforeCut(tick));
    }

    @Override
    public void recorded(long previous, long tick) {
        if (tick <= newest || previous < newest) {
            rewrites++;
        }
        if (previous < newest) {
            cutAfter(previous);
        }
        newest = tick;
        if (!pending.isEmpty()) {
            commit(tick);
        }
        pinsNext = false;
    }

    private void cutAfter(long tick) {
        cursors.forEach(cursor -> cursor.cutAfter(tick));
        batches.cutAfter(tick);
        forgotten.ticks.remove(tick + 1, Long.MAX_VALUE);
        loops.cutAfter(tick);
    }

    private void commit(long tick) {
        EventBatch earlier = batches.at(tick); // an edit adds to the tick's own events
        double seconds = earlier != null ? earlier.seconds : startOf(tick);
        boolean pinned = pinsNext || (earlier != null && earlier.pinned);
        rows.clear();
        for (int row = 0; earlier != null && row < earlier.size; row++) {
            rows.addElements(rows.size(), earlier.row(row));
        }
        batches.cutAfter(tick - 1);
        int[] cells = pending.elements();
        for (int at = 0; at < pending.size(); at += EventBatch.COLUMNS) {
            if (cells[at + EventBatch.ROLE] == SINGLE) {
                rows.addElements(rows.size(), cells, at, EventBatch.COLUMNS);
            } else {
                pinned |= startOrStop(Arrays.copyOfRange(cells, at, at + EventBatch.COLUMNS), tick, seconds);
            }
        }
        pending.clear();
        if (!rows.isEmpty()) {
            batches.add(new EventBatch(tick, seconds, rows, pinned));
        }
    }

    private double startOf(long tick) {
        Ticks ticks = line.ticks();
        int index = ticks.floor(tick);
        return index > 0 ? ticks.seconds(index - 1) : ticks.seconds(0) - ticks.delta(0);
    }

    /** Says whether it did anything. */
    private boolean startOrStop(int[] cells, long tick, double seconds) {
        Loop running = loops.running(Loops.key(cells[EventBatch.KIND], cells[EventBatch.SUBJECT]));
        if (running == null && cells[EventBatch.ROLE] == START) {
            loops.start(new Loop(tick, seconds, rows.size() / EventBatch.COLUMNS, cells));
            rows.addElements(rows.size(), cells);
            return true;
        } else if (running != null && cells[EventBatch.ROLE] == STOP) {
            loops.stop(running, tick, seconds);
            rows.addElements(rows.size(), running.cells);
            rows.set(rows.size() - EventBatch.COLUMNS + EventBatch.ROLE, STOP);
            return true;
        }
        return false;
    }

    @Override
    public void moved(long tick) {
        pending.clear();
        pinsNext = false;
    }

    @Override
    public void evicted(long oldest) {
        double earliest = line.ticks().seconds(0) - linger;
        batches.dropFirstWhile(batch -> batch.tick < oldest && batch.seconds <= earliest);
        if (!forgotten.ticks.isEmpty()) {
            forgotten.ticks.remove(Long.MIN_VALUE, oldest);
        }
        loops.dropStoppedBefore(earliest);
    }

    @Override
    public void cleared() {
        cutAfter(Long.MIN_VALUE);
        moved(0);
        newest = Long.MIN_VALUE;
        rewrites++;
    }

    @Override
    public long bytes() {
        return batches.bytes()
                + forgotten.ticks.bytes()
                + loops.bytes()
                + 4L * (pending.elements().length + rows.elements().length);
    }

    @Override
    public Copy copy(long from, long to) {
        List<EventBatch> copied = new ArrayList<>();
        for (int i = after(from - 1), end = after(to); i < end; i++) {
            copied.add(get(i));
        }
        TickRanges missing = new TickRanges();
        missing.addAll(forgotten.ticks, from, to);
        return new Saved(
                copied,
                missing,
                128
                        + missing.bytes()
                        + copied.stream().mapToLong(EventBatch::bytes).sum());
    }

    @Override
    public void replace(long from, long to, @Nullable Copy copy) {
        cutAfter(from - 1);
        newest = to;
        rewrites++;
        if (copy instanceof Saved saved) {
            forgotten.ticks.addAll(saved.forgotten, from, to);
            for (EventBatch batch : saved.batches) {
                batches.add(batch);
                loops.follow(batch);
            }
        }
    }

    @Override
    public Runnable setAside() {
        int[] waiting = pending.toIntArray();
        boolean wasDeaf = deaf;
        boolean wasPinning = pinsNext;
        deaf = true;
        return () -> {
            pending.clear();
            pending.addElements(0, waiting);
            forgotten.unconfirmed.clear();
            deaf = wasDeaf;
            pinsNext = wasPinning;
        };
    }

    @Override
    public void pinNext() {
        pinsNext = true;
    }

    @Override
    public void fit(long maxBytes) {
        forgotten.limit(maxBytes, linger);
    }

    @Override
    public double lookBack() {
        return linger;
    }

    @Override
    public long firstForgotten(long from, long to) {
        return forgotten.ticks.firstIn(from, to);
    }

    @Override
    public void beginAgain(long tick) {
        pending.clear();
        deaf = !forgotten.has(tick) || batches.at(tick) != null;
    }

    /** A tick on which a loop really starts or stops is pinned, so here all starts and stops are idle ones. */
    @Override
    public void endAgain(long tick) {
        rows.clear();
        int[] cells = pending.elements();
        for (int at = 0; !deaf && at < pending.size(); at += EventBatch.COLUMNS) {
            if (cells[at + EventBatch.ROLE] == SINGLE) {
                rows.addElements(rows.size(), cells, at, EventBatch.COLUMNS);
            }
        }
        if (!rows.isEmpty()) {
            forgotten.unconfirmed.add(new EventBatch(tick, startOf(tick), rows, false));
        }
        deaf = true;
    }

    @Override
    public void cancelAgain() {
        deaf = true;
    }

    @Override
    public void confirm(long from, long to) {
        forgotten.confirm(from, to);
    }
}
