package dev.offstage.history.playback.internal;

import static java.util.Objects.requireNonNull;

import dev.offstage.history.internal.Attachment;
import dev.offstage.history.internal.Recording;
import dev.offstage.history.internal.Ticks;
import dev.offstage.history.playback.internal.Loops.Loop;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an event log stores: a batch for each tick that had events, kept and dropped with the timeline's ticks. */
public final class EventStore implements Attachment {
    public static final int SINGLE = 0;
    public static final int START = 1;
    public static final int STOP = 2;

    public final Loops loops = new Loops();

    /** Rows that wait for the next record. */
    public final IntArrayList pending = new IntArrayList();

    final List<EventCursor> cursors = new ArrayList<>();

    private final Recording recording;
    private final IntArrayList rows = new IntArrayList();

    /** In order. Those before {@link #first} are evicted. */
    private final List<@Nullable EventBatch> batches = new ArrayList<>();

    private int first;
    private long bytes;
    private long newest = Long.MIN_VALUE;
    private long rewrites;

    /** Seconds for which events outlive their tick, because their effects reach into ticks that are still kept. */
    private double linger;

    public EventStore(Recording recording) {
        this.recording = recording;
        recording.attach(this);
    }

    public void lingerAtLeast(double seconds) {
        linger = Math.max(linger, seconds);
    }

    /** Changes when a tick that was recorded is replaced or dropped, other than by eviction. */
    public long rewrites() {
        return rewrites;
    }

    int size() {
        return batches.size() - first;
    }

    public EventBatch get(int index) {
        return requireNonNull(batches.get(first + index));
    }

    /** The index of the first batch after a tick, or the size. */
    public int after(long tick) {
        int low = 0;
        for (int high = size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (get(middle).tick > tick) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** How many events a tick has. */
    int countAt(long tick) {
        int index = after(tick) - 1;
        return index >= 0 && get(index).tick == tick ? get(index).size : 0;
    }

    @Override
    public void recorded(long previous, long tick) {
        if (tick <= newest || previous < newest) {
            rewrites++;
        }
        if (previous < newest) {
            cursors.forEach(cursor -> cursor.beforeCut(previous));
            cutAfter(previous);
        }
        newest = tick;
        if (!pending.isEmpty()) {
            commit(tick);
        }
    }

    private void cutAfter(long tick) {
        while (size() > 0 && get(size() - 1).tick > tick) {
            removeLast();
        }
        loops.cutAfter(tick);
    }

    private EventBatch removeLast() {
        EventBatch last = get(size() - 1);
        batches.remove(batches.size() - 1);
        bytes -= last.bytes();
        return last;
    }

    private void commit(long tick) {
        Ticks ticks = recording.ticks();
        int last = ticks.size() - 1;
        double seconds = last > 0 ? ticks.seconds(last - 1) : ticks.seconds(0) - ticks.delta(0);
        rows.clear();
        if (countAt(tick) > 0) { // an edit adds to the tick's own events
            EventBatch earlier = removeLast();
            seconds = earlier.seconds;
            for (int row = 0; row < earlier.size; row++) {
                rows.addElements(rows.size(), earlier.row(row));
            }
        }
        int[] cells = pending.elements();
        for (int at = 0; at < pending.size(); at += EventBatch.COLUMNS) {
            if (cells[at + EventBatch.ROLE] == SINGLE) {
                rows.addElements(rows.size(), cells, at, EventBatch.COLUMNS);
            } else {
                startOrStop(Arrays.copyOfRange(cells, at, at + EventBatch.COLUMNS), tick, seconds);
            }
        }
        pending.clear();
        if (!rows.isEmpty()) {
            EventBatch batch = new EventBatch(tick, seconds, rows);
            batches.add(batch);
            bytes += batch.bytes();
        }
    }

    private void startOrStop(int[] cells, long tick, double seconds) {
        Loop running = loops.running(Loops.key(cells[EventBatch.KIND], cells[EventBatch.SUBJECT]));
        if (running == null && cells[EventBatch.ROLE] == START) {
            loops.start(new Loop(tick, seconds, rows.size() / EventBatch.COLUMNS, cells));
            rows.addElements(rows.size(), cells);
        } else if (running != null && cells[EventBatch.ROLE] == STOP) {
            loops.stop(running, tick, seconds);
            rows.addElements(rows.size(), running.cells);
            rows.set(rows.size() - EventBatch.COLUMNS + EventBatch.ROLE, STOP);
        }
    }

    @Override
    public void moved(long tick) {
        pending.clear();
    }

    @Override
    public void evicted(long oldest) {
        double earliest = recording.ticks().seconds(0) - linger;
        while (size() > 0 && get(0).tick < oldest && get(0).seconds <= earliest) {
            bytes -= get(0).bytes();
            batches.set(first++, null);
        }
        if (first > size()) {
            batches.subList(0, first).clear();
            first = 0;
        }
        loops.dropStoppedBefore(earliest);
    }

    @Override
    public void cleared() {
        cutAfter(Long.MIN_VALUE);
        pending.clear();
        newest = Long.MIN_VALUE;
        rewrites++;
    }

    @Override
    public long bytes() {
        return bytes + loops.bytes() + 4L * (pending.elements().length + rows.elements().length);
    }
}
