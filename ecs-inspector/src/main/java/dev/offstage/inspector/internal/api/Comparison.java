package dev.offstage.inspector.internal.api;

import static java.util.Objects.requireNonNull;

import dev.offstage.history.Value;
import dev.offstage.history.save.ReplayDifference;
import dev.offstage.inspector.internal.server.Query;
import dev.offstage.inspector.internal.server.Request;
import dev.offstage.inspector.internal.server.RequestException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page of the entities that differ between two replays at one tick. The state outside entities comes last. */
final class Comparison implements Query {
    record First(long tick, long agreedTick, String leftInput, String rightInput, List<String> fields, String text) {}

    /** @param first null if the replays do not differ */
    record Summary(List<String> files, @Nullable First first) {}

    record Field(
            String path, @Nullable String left, @Nullable String right) {}

    record Differing(Named entity, List<Field> fields) {}

    record Page(
            long tick,
            List<Timelines.Command> leftCommands,
            List<Timelines.Command> rightCommands,
            List<Differing> entities,
            @Nullable Long next) {}

    private static final long STEP_NANOS = 1_000_000;
    private static final int MOST_FIELDS = 40;
    private static final int MOST_COMMANDS = 100;

    private final View left;
    private final View right;
    private final int limit;
    private final long[] ids;
    private final List<Differing> found = new ArrayList<>();
    private int next;

    Comparison(List<Game> sides, Request request) {
        left = View.of(sides.get(0), request);
        right = View.of(sides.get(1), request);
        limit = request.limit(30, 1000);
        if (left.tick() != right.tick()) {
            throw new RequestException(
                    RequestException.NOT_KEPT,
                    "The nearest kept ticks are " + left.tick() + " on the left and " + right.tick()
                            + " on the right. Choose one that both have.");
        }
        long after = request.number("after", 0);
        LongStream entities = Stream.of(left, right)
                .flatMapToLong(side -> Arrays.stream(side.past().entities(side.tick())))
                .filter(id -> id > after)
                .sorted()
                .distinct();
        ids = LongStream.concat(entities, LongStream.of(0)).toArray();
    }

    static Query summary(List<Game> sides, @Nullable ReplayDifference found) {
        return () -> new Summary(
                sides.stream().map(side -> requireNonNull(side.file).name()).toList(),
                found == null
                        ? null
                        : new First(
                                found.tick(),
                                found.agreedTick(),
                                found.leftInput(),
                                found.rightInput(),
                                found.fields(),
                                found.toString()));
    }

    @Override
    public @Nullable Page step() {
        for (long start = System.nanoTime(); next < ids.length && found.size() < limit; next++) {
            if (System.nanoTime() - start > STEP_NANOS) {
                return null;
            }
            compare(ids[next]);
        }
        return new Page(
                left.tick(),
                Timelines.commandsOf(left, MOST_COMMANDS),
                Timelines.commandsOf(right, MOST_COMMANDS),
                found,
                next < ids.length ? ids[next - 1] : null);
    }

    private void compare(long id) {
        Value one = left.past().value(id, "", left.tick());
        Value other = right.past().value(id, "", right.tick());
        List<Field> fields = Tree.changes(one, other, MOST_FIELDS).stream()
                .map(change -> new Field(change.path(), change.before(), change.after()))
                .toList();
        if (!fields.isEmpty()) {
            found.add(new Differing(Named.of(left.game(), id, one.exists() ? one : other), fields));
        }
    }

    @Override
    public double progress() {
        return Math.max((double) found.size() / limit, (double) next / ids.length);
    }
}
