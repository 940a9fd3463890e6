package dev.offstage.inspector.internal.api;

import dev.offstage.history.Past;
import dev.offstage.inspector.internal.server.Query;
import dev.offstage.inspector.internal.server.Request;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A number over a range of ticks, to plot: its value on the first, and on each tick that changed it. */
final class Series implements Query {
    /** @param thinned whether only the least, the greatest and the last of each short run of ticks are given */
    record Points(long from, long to, List<Long> ticks, List<@Nullable Double> values, boolean thinned) {}

    private final View view;
    private final long id;
    private final String path;
    private final long from;
    private final int limit;
    private final Pace pace = new Pace();
    private final NavigableMap<Long, Double> points = new TreeMap<>();
    private long done;

    Series(View view, Request request) {
        this.view = view;
        id = request.number("id");
        path = request.text("field");
        from = view.showing(Math.min(view.tick(), request.number("from", 0)));
        limit = request.limit(3000, 1_000_000);
        done = from;
    }

    @Override
    public @Nullable Points step() {
        view.requireKept();
        Past past = view.past();
        long start = Math.max(done, past.oldest());
        long end = Math.min(view.tick(), past.keptTick(start, pace.ticks()));
        pace.time(() -> past.values(id, path, start, end)).forEach((tick, value) -> {
            if (points.isEmpty() || !points.lastEntry().getValue().equals(value.number())) {
                points.put(tick, value.number());
            }
        });
        done = end;
        return done < view.tick() ? null : answer();
    }

    private Points answer() {
        Map<Long, Double> kept = points.size() > limit ? thin() : points;
        List<@Nullable Double> values = new ArrayList<>();
        kept.values().forEach(value -> values.add(Double.isFinite(value) ? value : null));
        return new Points(from, view.tick(), List.copyOf(kept.keySet()), values, points.size() > limit);
    }

    private Map<Long, Double> thin() {
        Map<Long, Double> kept = new TreeMap<>();
        List<Map.Entry<Long, Double>> all = new ArrayList<>(points.entrySet());
        int run = all.size() / Math.max(1, limit / 3) + 1;
        for (int start = 0; start < all.size(); start += run) {
            List<Map.Entry<Long, Double>> some = all.subList(start, Math.min(all.size(), start + run));
            Stream.of(
                            Collections.min(some, Map.Entry.comparingByValue()),
                            Collections.max(some, Map.Entry.comparingByValue()),
                            some.get(some.size() - 1))
                    .forEach(point -> kept.put(point.getKey(), point.getValue()));
        }
        return kept;
    }

    @Override
    public double progress() {
        return (double) (done - from) / Math.max(1, view.tick() - from);
    }
}
