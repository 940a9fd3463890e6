package dev.offstage.history.internal.keyframe;

import static java.util.Objects.requireNonNull;

import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.internal.timeline.DenseLog;
import dev.offstage.history.internal.timeline.Recording;
import org.jspecify.annotations.Nullable;

/** The dense log of the stretch on show. It has every kept tick from one to another, or none. */
final class Window {
    private final Recording recording;
    private @Nullable DenseLog log;
    private long from;
    private long to;

    /** The tick that the log's image is at. */
    private long at;

    Window(Recording recording) {
        this.recording = recording;
    }

    boolean has(long tick) {
        return log != null && from <= tick && tick <= to;
    }

    /** Whether a record that follows this tick can be added. */
    boolean isAt(long tick) {
        return has(tick) && at == tick;
    }

    long last() {
        return to;
    }

    DenseLog log() {
        return requireNonNull(log);
    }

    void close() {
        log = null;
    }

    /** Begins anew with the settled world as a tick. */
    void open(long tick, long maxBytes) {
        close();
        DenseLog fresh =
                new DenseLog(recording.engine(), recording.engine().trackingImage(recording.block()), maxBytes);
        fresh.image.stageChanges();
        log = fresh;
        from = tick;
        append(tick, false);
    }

    /** Reads the settled world, for {@link #add}. */
    void stage() {
        log().image.stageChanges();
    }

    void add(long tick) {
        append(tick, true);
    }

    private void append(long tick, boolean keepPast) {
        log().changes.append(tick, keepPast);
        log().image.finish();
        to = tick;
        at = tick;
    }

    void restore(long tick, boolean quiet, Runnable arrive) {
        log().restore(tick, quiet, () -> {
            at = tick;
            arrive.run();
        });
    }

    /** Drops its oldest ticks, but none from {@code needed} on, and says whether it fits then. */
    boolean fit(long maxBytes, long needed) {
        Ticks ticks = recording.ticks();
        long limit = Math.min(needed, at);
        while (log().changes.neededBytes() > maxBytes && from < limit) {
            long next =
                    Math.max(ticks.beside(from, 1), ticks.beside(log().changes.nextEviction(), 0));
            from = Math.min(limit, next);
            log().changes.dropUpTo(from, from == limit);
        }
        log().changes.fitInto(maxBytes);
        return log().changes.neededBytes() <= maxBytes;
    }

    void dropBefore(long oldest) {
        if (log != null && oldest > Math.min(to, at)) {
            close();
        } else if (log != null && oldest > from) {
            from = oldest;
            log.changes.dropUpTo(oldest, false);
        }
    }

    long bytes() {
        return log == null ? 0 : log.changes.bytes();
    }
}
