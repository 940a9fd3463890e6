package dev.offstage.inspector.internal.api;

import dev.offstage.history.Past;
import dev.offstage.history.Value;
import dev.offstage.inspector.internal.server.Query;
import dev.offstage.inspector.internal.server.Request;
import dev.offstage.inspector.internal.server.RequestException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A page of the entities that have a part, are in a room and pass a filter, in the order of their stable ids. */
final class Search implements Query {
    /** @param gone the first kept tick without it, if it was gone by the tick that was asked about */
    record Found(
            long id,
            String title,
            @Nullable String room,
            String summary,
            @Nullable Long gone) {}

    /** @param next what to give as {@code after} for the next page, or null at the end */
    record Page(
            long tick,
            int candidates,
            List<Found> entities,
            @Nullable Long next) {}

    record Part(String name, int count, boolean own) {}

    record Parts(long tick, List<Part> parts) {}

    private static final long STEP_NANOS = 1_000_000;
    private static final int SUMMARY_FIELDS = 4;
    private static final int SUMMARY_LENGTH = 200;

    private final View view;
    private final String part;
    private final long room;
    private final @Nullable Predicate<Value> filter;
    private final boolean withGone;
    private final long after;
    private final int limit;
    private final List<Found> found = new ArrayList<>();
    private final Map<Long, String> roomNames = new HashMap<>();
    private long @Nullable [] candidates;
    private int first;
    private int next;
    private @Nullable LifeSearch lifeSearch;

    /** The next entity was most likely created soon after. */
    private long lastBirth;

    /** The field that the filter compares, until some entity has it. */
    private @Nullable String unseenField;

    private boolean filtered;

    Search(View view, Request request) {
        this.view = view;
        part = request.text("has");
        room = request.number("room", 0);
        String where = request.text("where");
        filter = where.isBlank() ? null : Filter.parse(where);
        withGone = request.flag("gone");
        after = request.number("after", 0);
        unseenField = after == 0 ? Filter.fieldOf(where) : null;
        limit = request.limit(50, 1000);
    }

    static Query parts(View view) {
        return () -> new Parts(
                view.tick(),
                view.past().parts(view.tick()).entrySet().stream()
                        .map(entry -> new Part(
                                entry.getKey(), entry.getValue(), !view.game().isBookkeeping(entry.getKey())))
                        .toList());
    }

    @Override
    public @Nullable Page step() {
        view.requireKept();
        if (candidates == null) {
            candidates = listCandidates();
            int place = Arrays.binarySearch(candidates, after);
            first = place < 0 ? -place - 1 : place + 1;
            next = first;
            return null;
        }
        for (long start = System.nanoTime(); next < candidates.length && found.size() < limit; ) {
            if (System.nanoTime() - start > STEP_NANOS) {
                return null;
            }
            next += consider(candidates[next]) ? 1 : 0;
        }
        if (filtered && unseenField != null) {
            throw new RequestException(
                    RequestException.MALFORMED,
                    "No entity in this search has a field '" + unseenField
                            + "' at this tick. Open an entity to see the names of its fields.");
        }
        return new Page(view.tick(), candidates.length, found, next < candidates.length ? candidates[next - 1] : null);
    }

    private long[] listCandidates() {
        Past past = view.past();
        if (withGone) {
            return past.entities(past.oldest(), view.tick());
        }
        return part.isEmpty() ? past.entities(view.tick()) : past.entitiesWith(part, view.tick());
    }

    /** Returns false if it has only taken a step in the search for the end of an entity that is gone. */
    private boolean consider(long id) {
        if (lifeSearch == null && (!withGone || view.past().isAlive(id, view.tick()))) {
            addIfItMatches(id, view.tick(), null);
            return true;
        } else if (lifeSearch == null) {
            lifeSearch = new LifeSearch(view.past(), id, lastBirth);
        }
        LifeSearch.Life life = lifeSearch.step();
        if (life == null) {
            return false;
        }
        lifeSearch = null;
        lastBirth = Objects.requireNonNullElse(life.created(), lastBirth);
        Long last = life.last();
        if (last != null) {
            addIfItMatches(id, last, life.deleted());
        }
        return true;
    }

    private void addIfItMatches(long id, long tick, @Nullable Long gone) {
        Past past = view.past();
        if (room != 0 && past.value(id, "place.room", tick).reference() != room) {
            return;
        }
        Value match = filter == null ? null : match(past.value(id, "", tick), filter);
        if (filter != null && match == null) {
            return;
        }
        Value outline = past.outline(id, "", tick, 0);
        if (outline.exists() && (part.isEmpty() || outline.get(part).exists())) {
            String summary = match == null || match.path().equals(match.name())
                    ? summarize(outline)
                    : match.path() + " " + match.text();
            found.add(new Found(
                    id,
                    Named.of(view.game(), id, outline).title(),
                    roomName(outline.get("place.room").reference(), tick),
                    Tree.shorten(summary, SUMMARY_LENGTH),
                    gone));
        }
    }

    private @Nullable Value match(Value entity, Predicate<Value> test) {
        filtered = true;
        if (unseenField != null && Filter.find(entity, Filter.named(unseenField)) != null) {
            unseenField = null;
        }
        return Filter.find(entity, test);
    }

    private @Nullable String roomName(long id, long tick) {
        return id == 0
                ? null
                : roomNames.computeIfAbsent(
                        id,
                        unused -> Named.unquote(String.valueOf(
                                view.past().value(id, "Room.name", tick).text())));
    }

    private String summarize(Value outline) {
        return outline.children().stream()
                .filter(part -> view.game().isOwnComponent(part.name()))
                .flatMap(part -> part.children().stream())
                .filter(field -> !String.valueOf(field.text()).startsWith("a "))
                .limit(SUMMARY_FIELDS)
                .map(field -> field.name() + " " + field.text())
                .collect(Collectors.joining(" · "));
    }

    @Override
    public double progress() {
        return candidates == null
                ? 0
                : Math.max(
                        (double) found.size() / limit,
                        (double) (next - first) / Math.max(1, candidates.length - first));
    }
}
