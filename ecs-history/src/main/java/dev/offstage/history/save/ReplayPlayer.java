package dev.offstage.history.save;

import static dev.offstage.history.save.internal.replay.Frames.require;
import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FieldDigests;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputRunner;
import dev.offstage.core.internal.save.CommandCodec;
import dev.offstage.core.internal.save.FormerVersion;
import dev.offstage.core.internal.save.format.SavedWorld;
import dev.offstage.core.internal.world.Failures;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.internal.replay.Fingerprint;
import dev.offstage.history.save.internal.replay.Prelude;
import dev.offstage.history.save.internal.replay.ReplayStep;
import dev.offstage.history.save.internal.replay.StepReader;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries out the steps of a replay in one world. */
@SuppressWarnings("ReferenceEquality")
final class ReplayPlayer {
    private static final int FIELDS_NAMED = 8;

    /** More ticks than a recorder lets pass between two blocks, unless the game jumps. */
    private static final int LONG_RUN = 256;

    private final Saves saves;
    private final String name;
    private final Kernel kernel;
    private final World world;
    private final InputLog log;
    private final @Nullable Timeline timeline;
    private final CommandCodec codec;
    private final Set<String> recordedFields;
    private final InputRunner runner;
    private final StepReader steps;

    /** The step that is next, or partly done. Null at the end. */
    private @Nullable ReplayStep step;

    /** Where the world was left, unless an exception ended the last call. */
    private @Nullable InputEntry head;

    private long tick;
    private FieldDigests digests;
    /** Null unless an earlier version of the game recorded the replay. */
    private @Nullable FormerVersion former;

    private long verifiedTick = -1;
    private int loads;
    private boolean justLoaded;
    private boolean justTicked;

    /** What the last tick's commands threw. The game played on after that, unless the replay ends there. */
    private Failures commandFailures = new Failures();

    private @Nullable String divergence;
    private List<String> differingFields = List.of();

    ReplayPlayer(Saves saves, String name, byte[] file, Set<String> recordedFields, Kernel kernel, Runnable gameTick) {
        this.saves = saves;
        this.name = name;
        this.kernel = kernel;

        this.recordedFields = recordedFields;
        world = kernel.entities().world();
        log = kernel.input();
        runner = log.runner(List.of(), gameTick);
        timeline = world.getSystem(Timeline.class);
        digests = new FieldDigests(kernel.engine(), kernel.entities().allocator());
        codec = new CommandCodec(kernel, saves.options());
        steps = new StepReader(
                file,
                saves.options(),
                (encoded, version) -> codec.decode(encoded, version).iterator());
    }

    LoadReport begin() {
        readOn();
        LoadReport report = load((ReplayStep.Load) requireNonNull(step), false);
        readOn();
        head = log.head();
        tick = log.tick();
        return report;
    }

    boolean playTo(long target) {
        returnToPlace();
        head = null;
        justTicked = false;
        boolean agrees = true;
        while (agrees && step != null && isWithin(step, target)) {
            if (step instanceof ReplayStep.Run run) {
                runTick(run, Math.min(run.last(), target));
            } else {
                justTicked = false;
                agrees = carryOut(step);
            }
            if (!(step instanceof ReplayStep.Run run) || log.tick() == run.last()) {
                readOn();
            }
        }
        head = log.head();
        tick = log.tick();
        if (step == null) {
            Failures last = commandFailures;
            commandFailures = new Failures();
            last.throwFirst();
        }
        return agrees;
    }

    private void returnToPlace() {
        kernel.activity().requireBetweenTicks("play a replay");
        log.requireRealPlay("play a replay");
        if (head != null && timeline != null && timeline.isInPast() && timeline.newest() == tick) {
            timeline.seek(tick);
        }
        if (log.head() != head || log.tick() != tick) {
            throw new OffstageException("Cannot play on in " + name + ": the world has left it, by a tick, an edit or"
                    + " an exception. Call replay.load(world) to start over.");
        }
    }

    private boolean isWithin(ReplayStep next, long target) {
        boolean leavesTick =
                next instanceof ReplayStep.Run || (next instanceof ReplayStep.Load load && load.tick() != log.tick());
        return !leavesTick || log.tick() < target;
    }

    /** Where the recorded game slept, it jumps over idle ticks too. */
    private void runTick(ReplayStep.Run run, long limit) {
        play(run.prelude());
        world.setDelta(run.delta());
        long left = limit - log.tick();
        long skipped = justTicked && left >= LONG_RUN ? kernel.idleTicks().count(log.tick(), left - 1) : 0;
        long due = log.tick() + skipped + 1;
        commandFailures = runner.playTick(skipped, run.delta(), run.commands());
        justTicked = true;
        justLoaded = false;
        if (timeline != null && (timeline.isEmpty() || timeline.newest() != due)) {
            timeline.record();
        }
    }

    private void play(Prelude prelude) {
        if (!prelude.isEmpty()) {
            reading(() -> {
                log.restoreGenerator(prelude.generator());
                codec.playWrites(prelude.writes());
                return true;
            });
        }
    }

    /** False for a check that fails. */
    private boolean carryOut(ReplayStep next) {
        if (next instanceof ReplayStep.Check check) {
            return check(check.digest());
        } else if (next instanceof ReplayStep.Load load) {
            load(load, load.sameSession());
        } else if (next instanceof ReplayStep.Apply apply) {
            justLoaded = false;
            apply(apply);
        }
        return true;
    }

    private void apply(ReplayStep.Apply apply) {
        play(apply.prelude());
        Runnable edit = () -> runner.playEdit(apply.edit(), apply.threw());
        if (timeline == null) {
            edit.run();
        } else if (apply.threw()) {
            edit.run();
            timeline.record();
        } else {
            timeline.undoable(apply.edit().toString(), edit);
        }
    }

    private LoadReport load(ReplayStep.Load load, boolean keepHistory) {
        LoadReport report = reading(() -> {
            Capture capture = saves.read(load.save());
            require(capture.header().tick() == load.tick(), "a save is not of its tick");
            if (loads++ == 0) {
                meetRecorder(capture.open());
            }
            return keepHistory ? restoreAsAnEdit(capture) : capture.restore(kernel);
        });
        justLoaded = true;
        if (timeline != null) {
            timeline.record();
        }
        return report;
    }

    /** Learns from the first save what game recorded the replay. */
    private void meetRecorder(SavedWorld first) {
        codec.follow(first);
        former = FormerVersion.of(kernel, saves.options(), first, recordedFields);
        if (former != null) {
            digests = new FieldDigests(kernel.engine(), kernel.entities().allocator(), former);
        }
    }

    private LoadReport restoreAsAnEdit(Capture capture) {
        InputEntry before = log.head();
        LoadReport report = capture.restoreKeepingHistory(kernel, done -> {});
        log.moveTo(before);
        log.changedOtherwise();
        return report;
    }

    private boolean check(long recorded) {
        List<String> differing = compare(digests.compute(), recorded);
        if (divergence == null && differing == null) {
            verifiedTick = log.tick();
        } else if (divergence == null && differing != null) {
            differingFields = differing;
            divergence = describeDivergence();
        }
        return differing == null;
    }

    /** Returns the fields that are seen to differ, or null if the state is as it was recorded. */
    private @Nullable List<String> compare(SortedMap<String, Long> hashes, long recorded) {
        if (former != null) {
            return former.compare(hashes, recorded, steps.fieldHashes(), justLoaded);
        }
        Fingerprint actual = new Fingerprint(hashes, null);
        return actual.digest() == recorded ? null : steps.fieldsUnlike(actual);
    }

    List<String> uncheckedFields() {
        return former == null ? List.of() : former.uncheckedFields();
    }

    private String describeDivergence() {
        int named = Math.min(FIELDS_NAMED, differingFields.size());
        String where = (named == 0 ? "" : " in " + String.join(", ", differingFields.subList(0, named)))
                + (named < differingFields.size() ? " and " + (differingFields.size() - named) + " more" : "");
        String start = "Tick " + log.tick() + " differs from the recording" + where;
        if (justLoaded) {
            return start + ", straight after its save was loaded. The game's classes have changed, or the world is"
                    + " not built as the recorded one was.";
        }
        return start + "."
                + (log.tick() - verifiedTick > 1
                        ? " Tick " + verifiedTick
                                + " is the last that is known to agree; checkEvery(1) records them all."
                        : "")
                + " The game's rules have changed, or something other than input has affected it.";
    }

    private void readOn() {
        step = reading(() -> Optional.ofNullable(steps.next())).orElse(null);
        if (step == null) {
            steps.release();
        }
    }

    private <T> T reading(Supplier<T> action) {
        try {
            return action.get();
        } catch (OffstageException e) {
            throw new OffstageException("Cannot play " + name + ": " + e.getMessage(), e);
        }
    }

    boolean isAtEnd() {
        return step == null;
    }

    long verifiedTick() {
        return verifiedTick;
    }

    @Nullable
    String divergence() {
        return divergence;
    }

    List<String> differingFields() {
        return differingFields;
    }
}
