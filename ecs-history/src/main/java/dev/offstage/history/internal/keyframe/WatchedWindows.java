package dev.offstage.history.internal.keyframe;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.world.Watched;
import dev.offstage.history.internal.ticks.Line;
import org.jspecify.annotations.Nullable;

/** A timeline's windows on the watched entities. It has none unless the game rewinds the watched rooms. */
final class WatchedWindows {
    private final Kernel kernel;
    private final Line line;
    private final long maxBytesEach;

    /** It follows live play, and has a share of the budget of its own. */
    private @Nullable WatchedWindow recorded;

    /** A held rewind has filled it. It has the dense window's share, so only one of the two is open. */
    private @Nullable WatchedWindow resimulated;

    WatchedWindows(Kernel kernel, Line line, long maxBytesEach) {
        this.kernel = kernel;
        this.line = line;
        this.maxBytesEach = maxBytesEach;
    }

    /** Returns the window that follows live play from now on. */
    WatchedWindow follow(Watched what) {
        recorded = newWindow(what);
        return recorded;
    }

    boolean isFollowing() {
        return recorded != null;
    }

    /** Returns an empty window for a resimulation to fill, in place of the last. */
    WatchedWindow openResimulated(Watched what) {
        closeResimulated();
        resimulated = newWindow(what);
        return resimulated;
    }

    private WatchedWindow newWindow(Watched what) {
        return new WatchedWindow(
                kernel.engine(), what, kernel.entities().allocator().main(), line, maxBytesEach);
    }

    /** Adds the settled world as a tick, which follows or replaces the cursor's. */
    void record(long tick) {
        closeResimulated();
        if (recorded != null) {
            recorded.record(line.cursor(), tick);
        }
    }

    void dropBefore(long oldest) {
        if (recorded != null) {
            recorded.dropBefore(oldest);
        }
    }

    long resimulatedBytes() {
        return resimulated == null ? 0 : resimulated.bytes();
    }

    void closeResimulated() {
        if (resimulated != null) {
            resimulated.close();
            resimulated = null;
        }
    }

    /** Forgets the ticks of both. */
    void close() {
        closeResimulated();
        if (recorded != null) {
            recorded.close();
        }
    }
}
