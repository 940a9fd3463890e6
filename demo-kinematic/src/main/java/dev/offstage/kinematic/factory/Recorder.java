package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.history.save.ReplayRecorder;
import dev.offstage.kinematic.input.FileKind;
import java.nio.file.Path;
import java.util.Optional;

/** Writes a game to a replay file as it is played, until it is closed. */
public final class Recorder implements AutoCloseable {
    /** Five seconds. A digest reads the whole world, and is most of what a replay holds. */
    private static final int TICKS_PER_DIGEST = 300;

    private final ReplayRecorder recorder;

    /** With {@code fromOldest} the file begins with the oldest tick of the world's history rather than this one. */
    Recorder(World world, Path file, boolean fromOldest) {
        FileKind.REPLAY.requireMayReplace(file);
        ReplayRecorder options = ReplayRecorder.of(SaveFiles.SAVES, world).checkEvery(TICKS_PER_DIGEST);
        recorder = SaveFiles.attempt(() -> (fromOldest ? options.fromOldest() : options).start(file));
    }

    /** What has stopped the recording, such as a full disk. The game goes on without it. */
    public Optional<String> failure() {
        return recorder.failure().map(OffstageException::getMessage);
    }

    /** Ends the file at the present of the game's history, and complains if the recording has failed. */
    @Override
    public void close() {
        SaveFiles.attempt(recorder::close);
    }
}
