package dev.offstage.history.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.input.EditFinder;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.history.internal.ticks.Line;
import org.jspecify.annotations.Nullable;

/**
 * Tells a replay's recorder of writes between ticks that are not input, where history does not put them into the input
 * itself. It leaves undeclared state alone, which drawing changes too.
 */
@SuppressWarnings("ReferenceEquality")
public final class DirectWrites implements AutoCloseable {
    private final Kernel kernel;
    private final InputLog log;
    private final @Nullable Recorder recorder;
    private final @Nullable Line line;

    /** Null while history finds every edit. */
    private @Nullable EditFinder finder;

    // Where the world was when the finder last took it for unedited.
    private @Nullable InputEntry head;
    private long tick;
    private long restores;

    private long lastWriteTick = -1;
    private boolean rewoundToAWrite;

    /** @param recording that of the world's timeline, if it has one */
    public DirectWrites(Kernel kernel, @Nullable Recording recording) {
        this.kernel = kernel;
        recorder = recording == null ? null : recording.recorder();
        line = recording == null ? null : recording.line();
        log = kernel.input();
    }

    /** Takes the world as it is for unedited. Call after each tick and command. */
    public void reset() {
        if (recorder != null
                && recorder.findsEveryEdit()
                && !requireNonNull(line).isEmpty()) {
            close();
            return;
        } else if (finder == null) {
            finder = EditFinder.ofDeclaredState(kernel.entities(), kernel.engine());
        }
        finder.reset();
        head = log.head();
        tick = log.tick();
        restores = kernel.engine().restores();
    }

    /** Whether the world may be other than its input and the saves so far say. It has to be at rest. */
    public boolean needsSave() {
        if (finder == null) {
            return false;
        }
        boolean moved = head != log.head() || tick != log.tick();
        boolean restored = restores != kernel.engine().restores();
        if (!kernel.activity().isResimulating()) {
            if (restored && recorder != null && requireNonNull(line).isAtRecord()) {
                recorder.noteEdits(); // The finder would take the restore for a write.
            } else if (!moved && isWritten(finder)) {
                lastWriteTick = tick;
                return true;
            }
        }
        // The input has no entry for a write, so from here on there is no telling which places lie behind one.
        rewoundToAWrite |= (moved || restored) && log.tick() <= lastWriteTick;
        return rewoundToAWrite && (moved || (restored && tick == lastWriteTick));
    }

    /** Has history look for a write, if that is its job. It would otherwise wait for the next tick. */
    public void beforeEnd() {
        if (finder == null && recorder != null) {
            recorder.noteEdits();
        }
    }

    private boolean isWritten(EditFinder edits) {
        kernel.entities().settle();
        return edits.findsAny();
    }

    @Override
    public void close() {
        if (finder != null) {
            finder.close();
            finder = null;
        }
    }
}
