package dev.offstage.history.save;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.Input;
import dev.offstage.core.internal.Kernel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes what is played in a world to a {@link Replay} file: a save, the {@link Input} from there on, and digests along
 * the way. Choose the options, {@link #start} it at any time, and close it at the end; it follows the world by itself.
 * What is rewound and replaced is cut from the file. If the game crashes, the file lacks three seconds at most.
 *
 * <p>It needs no timeline. Use it on the world's thread, between ticks.
 *
 * <ul>
 *   <li>Scrubbing, a look-ahead and a sync test leave the file unchanged.
 *   <li>A load, or {@code simulation.edit} between ticks, adds another whole save, and the file goes on from there.
 *   <li>So does a write straight into a component or tracked state between ticks. To notice it, the recorder compares
 *       the components that have no change marks before and after each tick.
 *   <li>A write to a system's undeclared field takes a few bytes, as do draws from {@code MathUtils.random} between ticks.
 *       One that puts a new object there takes a save. A field that gets one on more than every eighth tick is taken for a
 *       part of drawing and given up, with a warning in the log.
 *   <li>After a switch to a branch with a change that was not input, the replay leaps from that change to the branch's
 *       end.
 *   <li>After a crash it has every command that went through {@code apply}. It is synced only when it starts and when
 *       it is closed, so a power cut can cost more.
 *   <li>Another recorder or a save that is given the same path is refused.
 *   <li>The recording ends, with a {@link #failure}, when the file reaches what {@link Replay#read(Saves, Path)}
 *       accepts.
 * </ul>
 */
public final class ReplayRecorder implements AutoCloseable {
    private final Saves saves;
    private final World world;
    private final Map<String, String> values = new LinkedHashMap<>();
    private int checkEvery = 60;
    private boolean fromOldest;
    private @Nullable ReplaySession recording;

    private ReplayRecorder(Saves saves, World world) {
        this.saves = saves;
        this.world = world;
    }

    /** A recorder that has not started. The saves name the game, and say how its classes are stored. */
    public static ReplayRecorder of(Saves saves, World world) {
        return new ReplayRecorder(requireNonNull(saves), requireNonNull(world));
    }

    /**
     * How many ticks lie between two digests; 60 by default. A divergence is placed to within so many, and each digest
     * reads the whole world and takes a few dozen bytes.
     *
     * @throws OffstageException if it is below 1
     */
    public ReplayRecorder checkEvery(int ticks) {
        requireNotStarted();
        if (ticks < 1) {
            throw new OffstageException("checkEvery is " + ticks + ": use 1 or more.");
        }
        checkEvery = ticks;
        return this;
    }

    /** Puts a value of the game's into the replay's {@link Replay#header header}, such as the level's name. */
    public ReplayRecorder with(String key, String value) {
        requireNotStarted();
        values.put(requireNonNull(key), requireNonNull(value));
        return this;
    }

    /**
     * Begins with all that the world's timeline keeps, for a player who asks for a replay after the event. Starting then
     * seeks through the timeline and back, and those ticks get sixteen digests.
     *
     * <p>With dense history it also resimulates those ticks, to find the writes between ticks. Each takes a save, and more
     * than 256 are refused. Where history runs again, more than 256 writes to undeclared fields alone are taken for
     * drawing, and only the last takes a save.
     */
    public ReplayRecorder fromOldest() {
        requireNotStarted();
        fromOldest = true;
        return this;
    }

    /**
     * Starts to record, in place of any file that is there. Missing folders are made, and permissions and links are kept.
     *
     * @throws OffstageException if the world cannot be saved, the file cannot be written, or another recorder is writing it.
     *     The earlier file then stays as it was
     */
    public ReplayRecorder start(Path file) {
        requireNotStarted();
        Kernel kernel = Actions.kernelBetweenTicks(world, "record a replay of");
        kernel.input().requireRealPlay("start a replay");
        ReplaySession started = new ReplaySession(saves, kernel, file, values, checkEvery);
        started.start(fromOldest);
        recording = started;
        return this;
    }

    /**
     * What has stopped the recording, such as a full disk or a command that cannot be saved. That does not stop the game:
     * it is logged as a warning, and thrown by {@link #close}. The file plays as far as it was written.
     */
    public Optional<OffstageException> failure() {
        return Optional.ofNullable(recording == null ? null : recording.failure());
    }

    /**
     * Finishes the file and syncs it. If the world is in the past of its timeline, the file still ends at the present. If the last
     * tick threw, that tick is the file's last, so that playing it throws too. Closing again does nothing.
     *
     * @throws OffstageException if the recording has failed
     */
    @Override
    public void close() {
        if (recording != null) {
            recording.finish();
        }
    }

    private void requireNotStarted() {
        if (recording != null) {
            throw new OffstageException("This recorder has started. Set its options first, and make another with"
                    + " ReplayRecorder.of(...) for the next file.");
        }
    }
}
