package dev.offstage.inspector.internal.api;

import dev.offstage.history.Past;
import dev.offstage.inspector.internal.server.Query;
import dev.offstage.inspector.internal.server.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What happened in a room, latest first. Nothing of that is recorded, so it runs the past again, a stretch at a time. */
final class Diary implements Query {
    /**
     * @param from the kept tick after which the entries begin; ask with it as {@code tick} for earlier ones
     * @param unexplained says where running again differed from the record, which makes the entries doubtful
     */
    record Answer(
            long from,
            long to,
            boolean earlier,
            List<RoomWatcher.Entry> entries,
            @Nullable String unexplained) {}

    /** It answers with what it has after this long, so that a reader need not wait for a whole session to run. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final View view;
    private final long room;
    private final int limit;
    private final Set<String> logical;
    private final Pace pace = new Pace();
    private final List<RoomWatcher.Entry> entries = new ArrayList<>();
    private final long begun = System.nanoTime();
    private long from;
    private @Nullable String unexplained;

    Diary(View view, Request request) {
        this.view = view;
        view.game().requireRooms();
        room = request.number("room");
        limit = request.limit(100, 10_000);
        logical = view.past().parts(view.tick()).keySet();
        from = view.tick();
    }

    @Override
    public @Nullable Answer step() {
        Past past = view.past();
        long start = past.keptTick(from, -pace.ticks());
        if (start < from) {
            RoomWatcher watcher = new RoomWatcher(view, room, logical);
            pace.time(() -> past.trace(start, from, watcher)).stream()
                    .findFirst()
                    .ifPresent(difference -> unexplained = "Running ticks " + (start + 1) + " to " + from
                            + " again differs from the record, in " + difference + ".");
            entries.addAll(watcher.latestFirst());
            from = start;
        }
        boolean earlier = from > past.oldest();
        return earlier && progress() < 1 ? null : new Answer(from, view.tick(), earlier, entries, unexplained);
    }

    @Override
    public double progress() {
        double ofTicks = (double) (view.tick() - from)
                / Math.max(1, view.tick() - view.past().oldest());
        double ofTime = (double) (System.nanoTime() - begun) / PATIENCE_NANOS;
        return Math.min(1, Math.max(Math.max(ofTicks, ofTime), (double) entries.size() / limit));
    }
}
