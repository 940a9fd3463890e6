package dev.offstage.inspector.internal.api;

import dev.offstage.history.Branch;
import dev.offstage.history.Past;
import dev.offstage.inspector.internal.server.Request;
import dev.offstage.inspector.internal.server.RequestException;
import org.jspecify.annotations.Nullable;

/** What a request is about: a game, one line of its past, and a kept tick of that. */
record View(Game game, @Nullable Branch branch, Past past, long tick) {
    /** Reads {@code branch} and {@code tick}. A tick that was not recorded stands for the last before it that was. */
    static View of(Game game, Request request) {
        Branch branch = branchOf(game, request);
        Past past = pastOf(game, branch);
        long tick = request.number("tick", past.newest());
        requireKept(past, tick);
        return new View(game, branch, past, past.keptTick(tick, 0));
    }

    /** Null for the timeline itself. */
    static @Nullable Branch branchOf(Game game, Request request) {
        long id = request.number("branch", -1);
        return id < 0
                ? null
                : game.timeline().branches().stream()
                        .filter(branch -> branch.id() == id)
                        .findFirst()
                        .orElseThrow(() -> new RequestException(
                                RequestException.NOT_KEPT,
                                "Branch " + id
                                        + " is no longer kept beside the timeline, or the game has switched to it."));
    }

    static Past pastOf(Game game, @Nullable Branch branch) {
        if (game.timeline().isEmpty()) {
            throw new RequestException(
                    RequestException.NOT_KEPT,
                    "Nothing has been recorded yet. Call timeline.record() after each tick.");
        }
        return branch == null ? game.timeline().past() : game.timeline().past(branch);
    }

    static void requireKept(Past past, long tick) {
        if (tick < past.oldest() || tick > past.newest()) {
            throw new RequestException(
                    RequestException.NOT_KEPT,
                    "Tick " + tick + " is " + (tick < past.oldest() ? "no longer" : "not") + " kept. History has ticks "
                            + past.oldest() + " to " + past.newest() + ".");
        }
    }

    /** For each later step of a query, since the game has run on. */
    void requireKept() {
        requireKept(past, tick);
    }

    /** The kept tick before this one, or this one if it is the oldest. */
    long previous() {
        return past.keptTick(tick, -1);
    }

    /** The first kept tick at or after any tick: the one whose record shows what happened then. */
    long showing(long anyTick) {
        long floor = past.keptTick(anyTick, 0);
        return floor >= anyTick ? floor : past.keptTick(anyTick, 1);
    }
}
