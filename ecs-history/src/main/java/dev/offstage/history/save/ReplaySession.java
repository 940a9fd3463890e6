package dev.offstage.history.save;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FieldDigests;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.save.CommandCodec;
import dev.offstage.core.internal.save.FieldWatch;
import dev.offstage.history.Timeline;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.timeline.DirectWrites;
import dev.offstage.history.internal.timeline.InputCheck;
import dev.offstage.history.internal.timeline.Recording;
import dev.offstage.history.internal.timeline.Recordings;
import dev.offstage.history.save.internal.replay.CheckTicks;
import dev.offstage.history.save.internal.replay.Fingerprint;
import dev.offstage.history.save.internal.replay.ReplayFile;
import dev.offstage.history.save.internal.replay.ReplayWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The recording of one replay, from its start to its close. It tells its writer where the world has gone, and when to check, save and write. */
@SuppressWarnings("ReferenceEquality")
final class ReplaySession implements InputLog.Listener {
    private static final int TICKS_HELD_BACK = 30;
    private static final int TICKS_IN_A_BLOCK = 120;

    /** For games that tick slowly. */
    private static final long NANOS_BETWEEN_WRITES = 3_000_000_000L;

    private final Saves saves;
    private final Kernel kernel;
    private final World world;
    private final InputLog log;
    private final @Nullable Timeline timeline;
    private final FieldDigests digests;
    private final DirectWrites directWrites;
    private final FieldWatch fields;
    private final Path path;
    private final Map<String, String> values;
    private final int checkEvery;
    private @Nullable ReplayWriter writer;
    private @Nullable Fingerprint lastCheck;
    private @Nullable OffstageException failure;
    private long checkedAt;
    private long writtenAt;
    private boolean finished;

    ReplaySession(Saves saves, Kernel kernel, Path path, Map<String, String> values, int checkEvery) {
        this.saves = saves;
        this.kernel = kernel;
        this.path = path;
        this.values = values;
        this.checkEvery = checkEvery;
        world = kernel.entities().world();
        log = kernel.input();
        timeline = world.getSystem(Timeline.class);
        digests = new FieldDigests(kernel.engine(), kernel.entities().allocator());
        fields = new FieldWatch(kernel);
        directWrites = new DirectWrites(kernel, timeline == null ? null : Recordings.of(timeline, Timeline::getWorld));
    }

    void start(boolean fromOldest) {
        if (fromOldest && timeline == null) {
            throw new OffstageException("A replay from the oldest tick needs a timeline. Add the History plugin.");
        }
        try {
            if (fromOldest && timeline != null) {
                startAtOldest(timeline);
            } else {
                startHere();
            }
            write(0);
            directWrites.reset();
            fields.reset();
            writer().publish();
        } catch (IOException | OffstageException e) {
            throw stop(e);
        } catch (RuntimeException | Error e) {
            stop(e); // The game's own code has thrown in a seek.
            throw e;
        }
        log.addListener(this);
    }

    private void startHere() throws IOException {

        writer = new ReplayWriter(new ReplayFile(path, saves.options()), new CommandCodec(kernel, saves.options()));
        writer.addSave(log.head(), log.tick(), save());
        check();
    }

    private void startAtOldest(Timeline kept) throws IOException {
        if (!kept.isInPast()) {
            kept.record();
        }
        long now = kept.tick();
        try {
            kept.seek(kept.newest());
            Recording recording = Recordings.of(kept, Timeline::getWorld);
            NavigableSet<Long> written = InputCheck.ticksThatNeedASave(kernel, recording);
            NavigableSet<Long> stops = new TreeSet<>(written);
            Arrays.stream(CheckTicks.of(recording.line().ticks(), log.head())).forEach(stops::add);
            kept.seek(kept.oldest());
            startHere();
            for (long stop : stops) {
                kept.seek(stop);
                catchUp(true, written.contains(stop));
            }
        } finally {
            kept.seek(now);
        }
    }

    private byte[] save() {
        Capture capture = saves.forReplay().capture(world);
        for (Map.Entry<String, String> value : values.entrySet()) {
            capture = capture.with(value.getKey(), value.getValue());
        }
        return capture.toBytes();
    }

    @Override
    public void beforeChange() {
        try {
            byte[] writes = catchUp(false) ? new byte[0] : fields.writes();
            if (writes.length > 0) {
                ReplayWriter open = writer();
                log.onEntry(entry -> open.setWritesBefore(entry, writes));
            }
        } catch (IOException | OffstageException e) {
            giveUp(e);
        }
    }

    /** Brings the writer to where the world is, which has to be at rest. Returns whether that took a save. */
    private boolean catchUp(boolean alwaysCheck) throws IOException {
        boolean fieldsNeedSave = fields.needsSave();
        return catchUp(alwaysCheck, directWrites.needsSave() || fieldsNeedSave);
    }

    private boolean catchUp(boolean alwaysCheck, boolean written) throws IOException {
        InputEntry head = log.head();
        long tick = log.tick();
        boolean reached = (!written && writer().extend(head, tick)) || writer().follow(head, tick);
        if (written || !reached) {
            writer().addSave(head, tick, save());
            check();
            write(0);
        } else if (alwaysCheck || tick / checkEvery > checkedAt / checkEvery) {
            check();
        }
        checkedAt = Math.min(checkedAt, tick);
        return written || !reached;
    }

    private void check() {
        lastCheck = new Fingerprint(digests.compute(), lastCheck);
        writer().addCheck(lastCheck);
        checkedAt = log.tick();
    }

    @Override
    public void afterChange() {
        InputEntry head = log.head();
        try {
            directWrites.reset();
            fields.reset();
            if (!writer().extend(head, log.tick())) {
                return; // it needs a save, which has to wait until the world is at rest
            }
            boolean edit = head.kind() == InputEntry.Kind.EDIT && head.tick() == log.tick();
            if (edit || System.nanoTime() - writtenAt > NANOS_BETWEEN_WRITES) {
                write(0); // the game may be paused, and no tick may follow
            } else if (writer().ticksPending() >= TICKS_IN_A_BLOCK + TICKS_HELD_BACK) {
                write(TICKS_HELD_BACK);
            }
        } catch (IOException | OffstageException e) {
            giveUp(e);
        }
    }

    private void write(int ticksHeldBack) throws IOException {
        writer().flush(ticksHeldBack);
        writer().forgetBefore(timeline == null || timeline.isEmpty() ? Long.MAX_VALUE : timeline.oldest());
        writtenAt = System.nanoTime();
    }

    @Nullable
    OffstageException failure() {
        return failure;
    }

    void finish() {
        if (finished) {
            return;
        }
        kernel.activity().requireBetweenTicks("close a replay");
        log.requireRealPlay("close a replay");
        finished = true;
        if (failure != null) {
            throw failure;
        }
        try {
            InputEntry head = log.head();
            InputEntry beforeHead = head.parent();
            if (head.kind() == InputEntry.Kind.BREAK
                    && head.threw()
                    && head.tick() == log.tick()
                    && beforeHead != null) {
                writer().extend(beforeHead, head.tick());
            } else if (!followToThePresent()) {
                directWrites.beforeEnd();
                catchUp(true);
            }
            writer().finish();
            log.removeListener(this);
            closeFile();
        } catch (IOException | OffstageException e) {
            throw stop(e);
        } catch (RuntimeException | Error e) {
            stop(e);
            throw e;
        }
    }

    /** If the world is only looking at its past, brings the file to the present all the same, and returns true. */
    private boolean followToThePresent() throws IOException {
        if (timeline == null || !timeline.isInPast()) {
            return false;
        }
        Line line = Recordings.of(timeline, Timeline::getWorld).line();
        if (!line.isAtRecord()) {
            return false;
        }
        if (!writer().follow(line.path().at(timeline.newest()), timeline.newest())) {
            long shown = timeline.tick(); // Input alone does not lead to the present, so that has to be saved.
            timeline.seek(timeline.newest());
            try {
                catchUp(true);
            } finally {
                timeline.seek(shown);
            }
        }
        return true;
    }

    private void giveUp(Exception cause) {
        Platform.warn(ReplayRecorder.class, String.valueOf(stop(cause).getMessage()));
    }

    private OffstageException stop(Throwable cause) {
        log.removeListener(this);
        String why = cause instanceof IOException ? cause + "." : cause.getMessage();
        failure = new OffstageException("Cannot record the replay " + path + ": " + why, cause);
        try {
            closeFile();
        } catch (IOException again) {
            failure.addSuppressed(again);
        }
        return failure;
    }

    private void closeFile() throws IOException {
        directWrites.close();
        fields.close();
        ReplayWriter open = writer;
        writer = null;
        if (open != null) {
            open.close();
        }
    }

    private ReplayWriter writer() {
        return requireNonNull(writer);
    }
}
