package dev.offstage.history;

import static java.util.Objects.requireNonNull;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.annotations.SkipWire;
import dev.offstage.OffstageException;
import dev.offstage.core.Difference;
import dev.offstage.core.Edit;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.sleep.Passive;
import dev.offstage.history.internal.Queries;
import dev.offstage.history.internal.Recording;
import dev.offstage.history.internal.Recordings;
import dev.offstage.history.internal.Ticks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A world's history. Record after each tick, and go back to any tick that is kept: the same ids, the same values in the
 * same component instances, and the same future if the game runs on. Inject it like any system.
 *
 * <p>Use it on the world's thread. Recording, moving, clearing and drawing are for between ticks. Every refusal is an
 * {@link OffstageException}, and leaves the world and the timeline as they were.
 *
 * <p>A {@link #stream time stream} is a timeline too, of its own entities only.
 */
@SkipWire
@Passive
public final class Timeline extends BaseSystem {
    private final History history;
    private final Map<String, Timeline> streams = new LinkedHashMap<>();
    private Recording recording;
    private Queries queries;
    private @Nullable Presentation presentation;
    private @Nullable Timeline main;
    private boolean toldOfShortfall;

    Timeline(History history) {
        this.history = history;
    }

    @Override
    protected void setWorld(World world) {
        Kernel kernel = world.getSystem(Kernel.class);
        kernel.engine().mute(history.muted);
        start(new Recording(kernel, kernel.entities().allocator().main(), history.limits));
        history.streams.forEach((name, options) -> {
            String whenFull = "The time stream '" + name + "' is full at " + options.capacity()
                    + " entities. Delete some, or raise its capacity in History.builder().stream(...).";
            Timeline stream = new Timeline(history);
            stream.main = this;
            IdBlock block = kernel.entities().allocator().reserve(options.capacity(), whenFull);
            stream.start(new Recording(kernel, block, options.limits()));
            streams.put(name, stream);
        });
    }

    private void start(Recording recording) {
        super.setWorld(recording.entities().world());
        this.recording = recording;
        world.getSystem(Recordings.class).put(this, recording);
        queries = new Queries(recording);
    }

    /** The world that this timeline belongs to. */
    @Override
    public World getWorld() {
        return world;
    }

    @Override
    protected void initialize() {
        presentation = new Presentation(world.getSystem(Kernel.class), history.presentation);
    }

    @Override
    protected boolean checkProcessing() {
        return false;
    }

    @Override
    protected void processSystem() {}

    /**
     * Keeps the world as it is now, as the current tick. Recording a tick again replaces its record. Recording in the
     * past, or after running on from there, drops the future. A stream's ticks count its records, from 0. While a sync
     * test runs, it does nothing.
     *
     * @throws OffstageException if a value cannot be recorded, or the budget cannot hold the world
     */
    public void record() {
        if (recording.activity().isResimulating()) {
            return;
        }
        recording.record();
        if (presentation != null) {
            presentation.release();
        }
        if (recording.isCutShort() && !toldOfShortfall) {
            toldOfShortfall = true;
            shortfall().ifPresent(history.onShortfall);
        }
    }

    /** The tick that the world is at. */
    public long tick() {
        return recording.now();
    }

    /** Whether nothing is kept. Then {@link #oldest} and {@link #newest} are refused. */
    public boolean isEmpty() {
        return recording.ticks().size() == 0;
    }

    /** The first tick that is kept. */
    public long oldest() {
        recording.requireRecord();
        return recording.ticks().tick(0);
    }

    /** The last tick that is kept: the present. */
    public long newest() {
        recording.requireRecord();
        return recording.ticks().tick(recording.ticks().size() - 1);
    }

    /** Whether the world has been moved back, and has neither returned to the present nor run on. */
    public boolean isInPast() {
        return !isEmpty() && tick() == recording.cursor() && tick() < newest();
    }

    /**
     * Puts the world at a kept tick, earlier or later, without simulating, and sets {@code world.delta} to that tick's.
     * Whatever was not recorded is undone. To find that, it compares every component that has no change marks.
     */
    public void seek(long tick) {
        recording.moveTo(tick, false);
    }

    /**
     * Moves by a number of kept ticks, back if it is negative, and stops at either end. Unlike {@link #seek}, a step that
     * follows a move costs only what changed: it assumes that no field was written in between, other than in an
     * {@link Edit}.
     *
     * @return false if there was no tick to move to, in which case nothing is done
     */
    public boolean step(int ticks) {
        Ticks kept = recording.ticks();
        if (isEmpty() || ticks == 0) {
            return false;
        }
        boolean ranOn = tick() != recording.cursor();
        long from = kept.floor(recording.cursor()) + (ranOn && ticks < 0 ? 1L : 0L);
        long to = Math.max(0, Math.min(kept.size() - 1L, from + ticks));
        if (to == from) {
            return false;
        }
        recording.moveTo(kept.tick((int) to), true);
        return true;
    }

    /** Forgets everything, as a new level should. The world stays as it is. Streams are cleared on their own. */
    public void clear() {
        recording.clear();
    }

    /** When a kept tick ended: the sum of the deltas since the first record. A tick that is not kept is refused. */
    public double seconds(long tick) {
        return recording.ticks().seconds(recording.indexOf(tick));
    }

    /** The last kept tick that had ended by this time in {@link #seconds}, or the oldest. NaN is refused. */
    public long tickAt(double seconds) {
        recording.requireRecord();
        if (Double.isNaN(seconds)) {
            throw new OffstageException("The time is NaN. Give a number of seconds.");
        }
        return recording.ticks().tick(Math.max(0, recording.ticks().floorOfSeconds(seconds)));
    }

    /** The {@code world.delta} that a kept tick was recorded with. */
    public float delta(long tick) {
        return recording.ticks().delta(recording.indexOf(tick));
    }

    /**
     * A copy of an entity's component as it was at a kept tick, or null if it had none or did not exist. An id that is
     * free now stands for whoever had it then. Derived and foreign fields of the copy are empty.
     */
    public <T extends Component> @Nullable T valueAt(int entity, Class<T> type, long tick) {
        return queries.valueAt(entity, type, tick);
    }

    /**
     * The kept ticks from {@code from} to {@code to} on which an entity's component was added, changed or removed, in
     * order. It reads that stretch of history for the entity and its neighbours, so keep the range short in a frame.
     *
     * @param fields if any are given, only changes to these count, such as {@code "health"} or {@code "position.x"}
     */
    public long[] changes(int entity, Class<? extends Component> type, long from, long to, String... fields) {
        return queries.changes(entity, type, from, to, fields);
    }

    /** Every field that differs between two kept ticks, entities first. References appear as Artemis ids. */
    public List<Difference> diff(long left, long right) {
        return queries.diff(left, right);
    }

    /** An estimate, on the high side, of the heap that this timeline holds, for reading too. The byte budget bounds it. */
    public long bytes() {
        return recording.bytes();
    }

    /** The bytes held for each component type, alarm and piece of tracked state, largest first. */
    public Map<String, Long> bytesByType() {
        return queries.bytesByType();
    }

    /** Present while the byte budget, rather than {@code keepSeconds} or {@code keepTicks}, decides the oldest tick. */
    public Optional<Shortfall> shortfall() {
        if (!recording.isCutShort()) {
            return Optional.empty();
        }
        return Optional.of(new Shortfall(
                seconds(newest()) - seconds(oldest()), newest() - oldest(), recording.maxBytes(), bytesByType()));
    }

    /**
     * Draws the world as it is, by running only the {@link History.Builder#presentation presentation systems}. No tick
     * passes, and what they do to logical state is undone.
     *
     * @param delta what they see as {@code world.delta}, in seconds
     */
    public void draw(float delta) {
        requireNonNull(main == null ? presentation : main.presentation).draw(delta);
    }

    /** A time stream that was {@link History.Builder#stream declared} when the world was built. */
    public Timeline stream(String name) {
        Map<String, Timeline> all = main == null ? streams : main.streams;
        Timeline stream = all.get(name);
        if (stream == null) {
            throw new OffstageException("There is no time stream '" + name + "', only " + all.keySet()
                    + ". Declare it in History.builder().stream(...).");
        }
        return stream;
    }

    /**
     * Creates an entity that belongs to this timeline. On the world's own, that is {@code world.create()}.
     *
     * @throws OffstageException if the stream is full
     */
    public int create() {
        return recording.entities().allocator().create(world, recording.block());
    }
}
