package dev.offstage.inspector.internal.api;

import static java.util.Objects.requireNonNull;

import dev.offstage.history.Branch;
import dev.offstage.history.Cause;
import dev.offstage.history.Past;
import dev.offstage.history.Timeline;
import dev.offstage.history.UndoPoint;
import dev.offstage.inspector.internal.server.Query;
import dev.offstage.inspector.internal.server.Request;
import dev.offstage.inspector.internal.server.RequestException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls about a timeline as a whole, and about its ticks. */
final class Timelines {
    record File(String name, long first, long last, List<String> notes) {}

    record Range(long oldest, long newest) {}

    record Status(
            long now,
            @Nullable Range kept,
            List<Branch> branches,
            List<UndoPoint> undoPoints,
            boolean canSeek,
            boolean hasRooms,
            List<File> files) {}

    record Command(long tick, int player, String text) {
        static Command of(Cause cause) {
            return new Command(cause.tick(), cause.player(), cause.name());
        }
    }

    record Tick(long tick, long previous, long next, List<Command> commands) {}

    record Digest(long tick, String digest) {}

    record Commands(int total, List<Command> commands) {}

    record Moved(long tick) {}

    private static final int MOST_UNDO_POINTS = 500;

    private Timelines() {}

    static Query status(List<Game> sides, Game game, Request request) {
        Timeline timeline = game.timeline();
        Branch branch = View.branchOf(game, request);
        return () -> {
            Past past = timeline.isEmpty() ? null : View.pastOf(game, branch);
            List<UndoPoint> points = timeline.undoPoints().stream()
                    .filter(point -> branch == null || point.tick() < branch.fork())
                    .toList();
            return new Status(
                    timeline.tick(),
                    past == null ? null : new Range(past.oldest(), past.newest()),
                    timeline.branches(),
                    points.subList(Math.max(0, points.size() - MOST_UNDO_POINTS), points.size()),
                    game.mover != null,
                    game.rooms != null,
                    sides.stream()
                            .flatMap(side -> Stream.ofNullable(side.file))
                            .map(file -> new File(file.name(), file.first(), file.last(), file.notes()))
                            .toList());
        };
    }

    static Query tick(View view, Request request) {
        int limit = request.limit(100, 10_000);
        return () ->
                new Tick(view.tick(), view.previous(), view.past().keptTick(view.tick(), 1), commandsOf(view, limit));
    }

    /** Those that led from the kept tick before to this one. */
    static List<Command> commandsOf(View view, int limit) {
        return view.past().commands(Math.min(view.previous() + 1, view.tick()), view.tick()).stream()
                .limit(limit)
                .map(Command::of)
                .toList();
    }

    static Query digest(View view) {
        return () -> new Digest(view.tick(), String.format("%016x", view.past().digest(view.tick())));
    }

    /** More than the limit are thinned evenly, which suits marks on a timeline. */
    static Query commands(View view, Request request) {
        long from = request.number("from", 0);
        int limit = request.limit(500, 100_000);
        return () -> {
            List<Cause> all = view.past().commands(from, view.tick());
            int count = Math.min(limit, all.size());
            return new Commands(
                    all.size(),
                    IntStream.range(0, count)
                            .mapToObj(i -> Command.of(all.get((int) ((long) i * all.size() / count))))
                            .toList());
        };
    }

    /** Moves a running game. Open replays are played again instead, so that history keeps the tick. */
    static Query seek(List<Game> sides, Game game, Request request) {
        long wanted = request.number("tick");
        Consumer<Runnable> mover = game.mover;
        if (game.file != null) {
            return () -> {
                sides.forEach(side -> requireNonNull(side.file).keepAround(wanted));
                return new Moved(wanted);
            };
        } else if (mover == null) {
            throw new RequestException(
                    RequestException.FORBIDDEN,
                    "The inspector is read-only. Build it with Inspector.builder().allowSeeking() to move the game.");
        }
        View view = View.of(game, request);
        Branch branch = view.branch();
        return () -> {
            mover.accept(() -> {
                if (branch != null) {
                    game.timeline().switchTo(branch);
                }
                game.timeline().seek(view.tick());
            });
            return new Moved(view.tick());
        };
    }
}
