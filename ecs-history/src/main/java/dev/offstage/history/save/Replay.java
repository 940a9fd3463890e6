package dev.offstage.history.save;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.CommandCodec;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.internal.file.Disk;
import dev.offstage.history.save.internal.replay.Frames;
import dev.offstage.history.save.internal.replay.ReplayStep;
import dev.offstage.history.save.internal.replay.StepReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of a {@link ReplayRecorder}'s, to be played and checked. {@link #read} it, {@link #load} its first state into a
 * world that is built as the recorded one was, and {@link #play} it. Any level of fidelity and any JVM give the same
 * result. If the world has a {@link Timeline}, every tick is recorded there and every edit is an undo point, so that the
 * player can scrub through it and play on from any tick.
 *
 * <p>Read it on any thread, and play it on the world's, between ticks. A bad file is an {@link OffstageException} that
 * names the file and the cause. What the game's own ticks throw is passed on.
 *
 * <p>Its first state holds all that rewinds, {@code transient} state too. Its digests leave out {@code transient} state
 * and the fields of systems that are not tracked. It does not hold the values that it expected. A load in it clears the
 * timeline, and a jump over idle ticks leaves a gap, as they did when it was recorded.
 *
 * <p>A replay can instantiate what a {@linkplain Saves save} can, and any class of the game's that implements
 * {@code Edit}, which it then runs. A few bytes can ask for any number of ticks, so look at {@link #lastTick} or play
 * in parts. One block of commands, about two seconds' worth, may unpack to 16 MB, and the digests may have 65,536
 * fields.
 */
public final class Replay {
    private final Saves saves;
    private final String name;
    private final byte[] file;
    private final SaveHeader header;
    private final long lastTick;
    private final boolean cut;
    private final Set<String> recordedFields = new HashSet<>();
    private @Nullable ReplayPlayer player;

    private Replay(Saves saves, String name, byte[] file) {
        this.saves = saves;
        this.name = name;
        this.file = file;
        // Commands need a world to be decoded, so anything stands in for them here.
        StepReader steps = new StepReader(
                file,
                saves.options(),
                (encoded, version) ->
                        Stream.generate(Object::new).limit(encoded.length).iterator());
        steps.onField(recordedFields::add);
        try {
            ReplayStep.Load first = (ReplayStep.Load) requireNonNull(steps.next());
            header = saves.header(new ByteArrayInputStream(first.save()));
            while (steps.next() != null) {
                // Reading is the check.
            }
            lastTick = steps.tick();
            cut = !steps.hasEnded();
        } finally {
            steps.release();
        }
    }

    /**
     * Reads a file into memory and verifies all its checksums. A file that is only cut off is accepted.
     *
     * @throws OffstageException if it is damaged, of another or a newer game, or larger than {@link
     *     Saves.Builder#maxUnpackedBytes}
     */
    public static Replay read(Saves saves, Path file) {
        String name = "the replay " + file;
        return read(
                saves,
                name,
                Actions.attempt(
                        "read " + name,
                        () -> Disk.read(file, (in, size) -> {
                            requireWithinLimit(saves, size);
                            ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) size);
                            byte[] piece = new byte[1 << 16];
                            for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
                                bytes.write(piece, 0, count);
                            }
                            return bytes.toByteArray();
                        })));
    }

    /** The same for a file's bytes, as from a download or a resource. */
    public static Replay read(Saves saves, byte[] file) {
        return read(saves, "the replay", file.clone());
    }

    /** Whether a file begins as a replay does, rather than as a save or anything else. One that cannot be read is refused. */
    public static boolean isReplay(Path file) {
        return Actions.attempt("read " + file, () -> Disk.read(file, (in, size) -> Frames.hasMagic(in)));
    }

    private static void requireWithinLimit(Saves saves, long size) {
        if (size > saves.options().maxUnpackedBytes()) {
            throw new OffstageException("it has " + size + " bytes, and the limit is "
                    + saves.options().maxUnpackedBytes()
                    + ". If it is sound, raise Saves.builder(...).maxUnpackedBytes(...).");
        }
    }

    private static Replay read(Saves saves, String name, byte[] file) {
        return Actions.attempt("read " + name, () -> {
            requireWithinLimit(saves, file.length);
            return new Replay(saves, name, file);
        });
    }

    /** The game, its version, the first tick, and the values that the recorder was given. */
    public SaveHeader header() {
        return header;
    }

    /** The tick at which it ends, or is cut off. If a save was loaded while it was recorded, an earlier one may be higher. */
    public long lastTick() {
        return lastTick;
    }

    /** Whether the file lacks its end, as after a crash or while it is being recorded. It plays as far as it is whole. */
    public boolean isCut() {
        return cut;
    }

    /** As {@link #load(World, Runnable)}, for a game whose tick is {@code world.process()}. */
    public LoadReport load(World world) {
        return load(world, world::process);
    }

    /**
     * Loads the first state as {@link Saves#load} would, and plays from there on in this world. Call it again to start
     * over.
     *
     * @param tick runs one tick of the game; {@code world.delta} is set before it
     */
    public LoadReport load(World world, Runnable tick) {
        ReplayPlayer started = new ReplayPlayer(
                saves, name, file, recordedFields, Actions.kernelBetweenTicks(world, "play a replay in"), tick);
        LoadReport report = started.begin();
        player = started;
        return report;
    }

    /** As {@link #playTo}, to the end. */
    public boolean play() {
        return playTo(Long.MAX_VALUE);
    }

    /**
     * Plays on until the world is at a tick, with the edits that were made on it, or to the end. It stops early at a
     * digest that differs; call it again to go on regardless. Between calls the game may scrub through the timeline.
     *
     * @return false if it stopped at a digest that differs
     * @throws OffstageException if the world has been ticked or edited since the last call
     */
    public boolean playTo(long tick) {
        return player().playTo(tick);
    }

    /** Whether all of it has been played. */
    public boolean isAtEnd() {
        return player().isAtEnd();
    }

    /** The last tick that is known to be as it was recorded, or -1. */
    public long verifiedTick() {
        return player().verifiedTick();
    }

    /** The first digest that differed, as a sentence for people: at which tick, since when, and in which fields. */
    public Optional<String> divergence() {
        return Optional.ofNullable(player().divergence());
    }

    /** The fields of that divergence, such as {@code Health.points}. One that differs is missed once in 256 times. */
    public List<String> differingFields() {
        return player().differingFields();
    }

    /**
     * The fields that could not be checked so far, because an earlier version of the game recorded the replay: those that only
     * one of the two has, and those whose values an update changes. A field that was recorded has the name that it had then.
     *
     * <p>Among them are fields that hold an object which has lost a field, or a renamed or dropped meeting or motion.
     * Once a recorded field is unchecked, the 64-bit digest cannot be compared, and the check goes by each field's
     * 8-bit hash. A difference in one field then passes one check in 256. A migration that makes entities changes the
     * ids of all later ones, so the replay no longer verifies.
     */
    public List<String> uncheckedFields() {
        return player().uncheckedFields();
    }

    /**
     * Finds where this replay and another of the same game first differ: in their input, or in the digests that they
     * recorded. If they begin on different ticks, it compares from the later. It runs no tick.
     *
     * <p>It returns whichever comes first. Record with {@link ReplayRecorder#checkEvery checkEvery(1)} to get the very
     * tick. If the difference came from outside the input, as on one peer's machine, both replays play alike here, and
     * the recorded fields are the evidence.
     *
     * @param world built as the game's is, to make the commands for; it is not changed
     */
    public Optional<ReplayDifference> compare(Replay other, World world) {
        CommandCodec codec = new CommandCodec(Actions.kernelBetweenTicks(world, "compare replays in"), saves.options());
        StepReader.Commands decode =
                (encoded, version) -> codec.decode(encoded, version).iterator();
        StepReader left = new StepReader(file, saves.options(), decode);
        StepReader right = new StepReader(other.file, saves.options(), decode);
        try {
            return Actions.attempt(
                    "compare " + name + " with " + other.name, new ReplayComparison(left, right, codec)::find);
        } finally {
            left.release();
            right.release();
        }
    }

    private ReplayPlayer player() {
        if (player == null) {
            throw new OffstageException("The replay is in no world yet. Call replay.load(world) first.");
        }
        return player;
    }
}
