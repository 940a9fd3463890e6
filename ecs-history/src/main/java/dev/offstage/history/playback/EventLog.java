package dev.offstage.history.playback;

import dev.offstage.OffstageException;
import dev.offstage.history.Timeline;
import dev.offstage.history.internal.timeline.Recordings;
import dev.offstage.history.playback.internal.Arguments;
import dev.offstage.history.playback.internal.EventBatch;
import dev.offstage.history.playback.internal.EventCursor;
import dev.offstage.history.playback.internal.EventStore;
import dev.offstage.history.playback.internal.Loops;
import dev.offstage.history.playback.internal.PlayPosition;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * What happened on each tick of a timeline, for sounds, effects and marks on a time bar. Events are kept, cut and evicted
 * with the ticks, and count against the timeline's byte budget. They are not logical state: no digest or save has them.
 *
 * <p>An event belongs to the next record, and is forgotten if the timeline moves first. One that is logged during a
 * restore, a sync test or a look-ahead is ignored, so callbacks need not check. A rollback replaces the events of its ticks. Use the
 * log on the world's thread.
 *
 * <p>Each field of an event takes only the bits by which it varies within its tick. With 1,000 rooms, eight values, no
 * subject and places on a pixel grid, an event takes under five bytes. Exact places take up to four bytes a coordinate.
 *
 * @param <K> the game's kinds of event
 */
public final class EventLog<K extends Enum<K>> {
    /** Stands for all channels where one is asked for. Nothing can be logged on it. */
    public static final int EVERY_CHANNEL = Loops.EVERY_CHANNEL;

    private static final Event.Role[] ROLES = Event.Role.values();

    /** Hears of events as a playhead crosses them. */
    @FunctionalInterface
    public interface Listener<K extends Enum<K>> {
        /** Called between ticks. Going back, events come in reverse order and {@code forward} is false. */
        void crossed(Event<K> event, boolean forward);

        /**
         * Called when a rollback has shown that an event which this listener has heard does not happen after all: stop
         * its sound. It gets the event as it was heard. An event still happens if its tick has one with the same kind,
         * role, channel, subject and value. A subject that was created in the corrected ticks may have another id.
         *
         * <p>Withdrawals come with the playhead's next update, latest first, and before the events that are new. They
         * reach back over the last 4,096 ticks on which the listener heard anything.
         */
        default void withdrawn(Event<K> event) {}
    }

    final Timeline timeline;
    final EventStore store;
    final K[] kinds;
    private final float grid;

    private EventLog(Timeline timeline, Class<K> kinds, float grid) {
        this.timeline = timeline;
        this.kinds = kinds.getEnumConstants();
        this.grid = grid;
        store = new EventStore(
                Recordings.worldOf(timeline, Timeline::getWorld), Recordings.of(timeline, Timeline::getWorld));
    }

    /** A new log that keeps places exactly. It lives as long as the world; make it in a system's {@code initialize}. */
    public static <K extends Enum<K>> EventLog<K> of(Timeline timeline, Class<K> kinds) {
        return new EventLog<>(timeline, kinds, 0);
    }

    /** A new log that rounds places to multiples of {@code grid}, such as one pixel, which makes it much smaller. */
    public static <K extends Enum<K>> EventLog<K> of(Timeline timeline, Class<K> kinds, float grid) {
        return new EventLog<>(timeline, kinds, (float) Arguments.positive("The grid", grid));
    }

    /** Logs an event in a plane. */
    public void log(K kind, int channel, int subject, int value, double x, double y) {
        add(kind, EventStore.SINGLE, channel, subject, value, x, y, 0);
    }

    /**
     * Logs an event, without allocating. See {@link Event} for the arguments; one that is the same throughout a tick takes
     * no room.
     *
     * @throws OffstageException if the place is not finite, or is too far out for the grid
     */
    public void log(K kind, int channel, int subject, int value, double x, double y, double z) {
        add(kind, EventStore.SINGLE, channel, subject, value, x, y, z);
    }

    /** Starts a loop in a plane. */
    public void start(K kind, int channel, int subject, int value, double x, double y) {
        add(kind, EventStore.START, channel, subject, value, x, y, 0);
    }

    /**
     * Starts a loop, such as a chimney's smoke. It does nothing if one of this kind is running for this subject.
     *
     * <p>If play resumes from a tick before the stop, the loop runs on. Until it is stopped, the next owner of the
     * subject's id cannot start one of its kind. {@link Timeline#clear} ends all loops, and a save holds none, so start
     * them again after a load.
     */
    public void start(K kind, int channel, int subject, int value, double x, double y, double z) {
        add(kind, EventStore.START, channel, subject, value, x, y, z);
    }

    /** Stops the subject's loop of this kind, if it is running. Do so when deleting the subject, too. */
    public void stop(K kind, int subject) {
        add(kind, EventStore.STOP, 0, subject, 0, 0, 0, 0);
    }

    @SuppressWarnings("EnumOrdinal")
    private void add(K kind, int role, int channel, int subject, int value, double x, double y, double z) {
        if (channel == EVERY_CHANNEL) {
            throw new OffstageException("An event cannot be logged on EVERY_CHANNEL. Give it one, such as 0.");
        }
        int ordinal = kind.ordinal();
        int cellX = encode(x);
        int cellY = encode(y);
        int cellZ = encode(z);
        if (store.admitsEvent(subject)) {
            IntArrayList cells = store.pending;
            cells.add(channel);
            cells.add(ordinal);
            cells.add(role);
            cells.add(subject);
            cells.add(value);
            cells.add(cellX);
            cells.add(cellY);
            cells.add(cellZ);
        }
    }

    private int encode(double coordinate) {
        double limit = grid == 0 ? Float.MAX_VALUE : (double) grid * Integer.MAX_VALUE;
        if (!(Math.abs(coordinate) <= limit)) {
            throw new OffstageException(
                    "An event's coordinate is " + coordinate + ": use a number within " + limit + " of zero.");
        }
        return grid == 0 ? Float.floatToRawIntBits((float) coordinate) : (int) Math.rint(coordinate / grid);
    }

    private float decode(int cell) {
        return grid == 0 ? Float.intBitsToFloat(cell) : (float) ((double) cell * grid);
    }

    /** Tells the listener of the events of every channel. */
    public void listen(Playhead playhead, Listener<K> listener) {
        listen(playhead, channel -> true, listener);
    }

    /**
     * Tells the listener of each event, once, whenever the playhead plays or steps across it, live ticks included. Seeks
     * tell it nothing. After a rollback it hears what has changed. If it throws, the events behind that one come with the
     * next update.
     *
     * @param channels asked for each event, so it may follow the camera
     */
    public void listen(Playhead playhead, IntPredicate channels, Listener<K> listener) {
        PlayPosition position = playhead.positions.of(timeline);
        EventCursor cursor = new EventCursor(store, channels, new EventCursor.Listener() {
            @Override
            public void crossed(EventBatch batch, int row, boolean forward) {
                listener.crossed(event(batch, row), forward);
            }

            @Override
            public void withdrawn(EventBatch batch, int row) {
                listener.withdrawn(event(batch, row));
            }
        });
        cursor.jumpTo(timeline.isEmpty() ? Long.MIN_VALUE : position.line.cursor());
        position.eventCursors.add(cursor);
    }

    /** Visits a channel's events on the kept ticks from {@code from} to {@code to}, in the order they were logged. */
    public void forEach(int channel, long from, long to, Consumer<Event<K>> action) {
        if (timeline.isEmpty()) {
            return;
        }
        long end = Math.min(to, timeline.newest());
        for (long done = Math.max(from, timeline.oldest()) - 1; done < end; ) {
            long reached = store.forgotten.recallTowards(done, end);
            forEachHeld(channel, done, reached, action);
            done = reached;
        }
        store.forgotten.fit();
    }

    private void forEachHeld(int channel, long after, long to, Consumer<Event<K>> action) {
        for (int i = store.after(after); i < store.after(to); i++) {
            EventBatch batch = store.get(i);
            for (int row = 0; row < batch.size; row++) {
                if (channel == EVERY_CHANNEL || batch.get(row, EventBatch.CHANNEL) == channel) {
                    action.accept(event(batch, row));
                }
            }
        }
    }

    /**
     * With history that {@linkplain dev.offstage.history.History.Builder#runAgain() resimulates}, forgets the events of a
     * range of ticks, so that those ticks are resimulated and logged anew when they are next read. A large game can then log
     * only the watched rooms in live play, and all while {@code isResimulating()}. Dense history ignores it.
     */
    public void logAgain(long from, long to) {
        store.forgotten.forget(from, to);
    }

    /** False on the ticks of a seek or a look-ahead whose events are ignored, so that the game need not work them out. */
    public boolean acceptsEvents() {
        return !store.isDeaf();
    }

    /** Its share of {@link Timeline#bytes}. */
    public long bytes() {
        return store.bytes();
    }

    Event<K> event(EventBatch batch, int row) {
        return event(batch.tick, batch.seconds, row, batch.row(row));
    }

    Event<K> event(long tick, double seconds, int row, int[] cells) {
        long seed = HashCommon.murmurHash3(tick + 1) + row;
        for (int cell : cells) {
            seed = HashCommon.mix(seed) + cell;
        }
        return new Event<>(
                kinds[cells[EventBatch.KIND]],
                ROLES[cells[EventBatch.ROLE]],
                cells[EventBatch.CHANNEL],
                cells[EventBatch.SUBJECT],
                cells[EventBatch.VALUE],
                decode(cells[EventBatch.X]),
                decode(cells[EventBatch.Y]),
                decode(cells[EventBatch.Z]),
                tick,
                seconds,
                HashCommon.murmurHash3(seed));
    }
}
