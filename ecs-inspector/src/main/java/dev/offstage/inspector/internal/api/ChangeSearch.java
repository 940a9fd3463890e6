package dev.offstage.inspector.internal.api;

import dev.offstage.history.Past;
import dev.offstage.history.Value;
import dev.offstage.inspector.internal.server.Query;
import dev.offstage.inspector.internal.server.Request;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Looks for the nearest kept tick on which a value changed, in one direction. */
final class ChangeSearch implements Query {
    record Found(@Nullable Long tick) {}

    private final Past past;
    private final long id;
    private final String path;
    private final boolean forwards;
    private final long start;
    private final long end;
    private final Pace pace = new Pace();
    private long done;

    /** Forwards it finds a change after the start, and backwards one at or before it. */
    ChangeSearch(Past past, long id, String path, long start, boolean forwards) {
        this.past = past;
        this.id = id;
        this.path = path;
        this.start = start;
        this.forwards = forwards;
        end = forwards ? past.newest() : past.oldest();
        done = start;
    }

    static Query of(View view, Request request) {
        boolean forwards = request.flag("next");
        return new ChangeSearch(
                view.past(),
                request.number("id"),
                request.text("field"),
                forwards ? view.tick() : view.previous(),
                forwards);
    }

    @Override
    public @Nullable Found step() {
        View.requireKept(past, forwards ? done : Math.max(done, past.oldest()));
        long reach = past.keptTick(done, forwards ? pace.ticks() : -pace.ticks());
        if (forwards ? done >= end || reach <= done : reach >= done) {
            return new Found(null);
        }
        long from = Math.min(done, reach);
        long to = Math.max(done, reach);
        NavigableMap<Long, Value> changes =
                pace.time(() -> past.values(id, path, from, to)).tailMap(from, false);
        done = reach;
        return changes.isEmpty() ? null : new Found(forwards ? changes.firstKey() : changes.lastKey());
    }

    @Override
    public double progress() {
        return Math.min(1, (double) Math.abs(done - start) / Math.max(1, Math.abs(end - start)));
    }
}
