package dev.offstage.inspector.internal.api;

import static java.util.Objects.requireNonNull;

import dev.offstage.history.Past;
import dev.offstage.history.Value;
import dev.offstage.history.Write;
import dev.offstage.inspector.internal.server.Query;
import dev.offstage.inspector.internal.server.Request;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who wrote a value on a tick; or if nobody did, on the last tick before it that changed the value. */
final class Why implements Query {
    record Written(Writer cause, List<Tree.Change> changes) {}

    /** @param tick the kept tick that is explained, or null if no kept tick has changed the value */
    record Answer(@Nullable Long tick, List<Written> writes) {}

    private static final int MOST_CHANGES = 40;

    private final View view;
    private final long id;
    private final String path;
    private final int limit;
    private final LifeSearch lifeSearch;
    private @Nullable ChangeSearch search;

    Why(View view, Request request) {
        this.view = view;
        id = request.number("id");
        path = request.text("field");
        limit = request.limit(200, 10_000);
        lifeSearch = new LifeSearch(view.past(), id, view.tick());
    }

    @Override
    public @Nullable Answer step() {
        Past past = view.past();
        if (path.isEmpty()) {
            return explainLife(past);
        } else if (search == null) {
            List<Write> writes = view.tick() > past.oldest() ? past.why(id, path, view.tick()) : List.of();
            search = new ChangeSearch(past, id, path, view.previous(), false);
            return writes.isEmpty() ? null : answer(view.tick(), writes);
        }
        ChangeSearch.Found found = search.step();
        if (found == null) {
            return null;
        }
        Long tick = found.tick();
        return tick == null ? new Answer(null, List.of()) : answer(tick, past.why(id, path, tick));
    }

    /** Its deletion if it is gone by the tick, and otherwise its creation. */
    private @Nullable Answer explainLife(Past past) {
        LifeSearch.Life life = lifeSearch.step();
        if (life == null) {
            return null;
        }
        Long deleted = life.deleted();
        Long tick = deleted != null && deleted <= view.tick() ? deleted : life.created();
        return tick == null ? new Answer(null, List.of()) : answer(tick, past.why(id, "", tick));
    }

    /** Of too many writes, the last matter most. */
    private Answer answer(long tick, List<Write> all) {
        List<Write> writes = all.subList(Math.max(0, all.size() - limit), all.size());
        Map<Long, Named> names = nameParties(tick, writes);
        return new Answer(
                tick,
                writes.stream()
                        .map(write -> new Written(
                                Writer.of(write.cause(), party -> requireNonNull(names.get(party))),
                                Tree.changes(write.before(), write.after(), MOST_CHANGES)))
                        .toList());
    }

    /** A party may have lived only between two records, and is then looked at while the ticks run once more. */
    private Map<Long, Named> nameParties(long tick, List<Write> writes) {
        Past past = view.past();
        long previous = past.keptTick(tick, -1);
        Map<Long, Named> names = new HashMap<>();
        Set<Long> unseen = new HashSet<>();
        writes.stream()
                .flatMap(
                        write -> Stream.of(write.cause().entity(), write.cause().other()))
                .filter(party -> party != 0)
                .distinct()
                .forEach(party -> {
                    Value outline = past.outline(party, "", past.isAlive(party, previous) ? previous : tick, 0);
                    names.put(party, Named.of(view.game(), party, outline));
                    if (!outline.exists()) {
                        unseen.add(party);
                    }
                });
        if (!unseen.isEmpty()) {
            Set<String> logical = past.parts(tick).keySet();
            past.trace(
                    previous,
                    tick,
                    cause -> unseen.removeIf(party -> {
                        boolean alive = view.game().simulation.entity(party) >= 0;
                        if (alive) {
                            names.put(party, Named.now(view.game(), party, logical));
                        }
                        return alive;
                    }));
        }
        return names;
    }

    @Override
    public double progress() {
        return search == null ? 0 : search.progress();
    }
}
