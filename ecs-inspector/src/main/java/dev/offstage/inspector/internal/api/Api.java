package dev.offstage.inspector.internal.api;

import dev.offstage.history.save.ReplayDifference;
import dev.offstage.inspector.internal.server.Query;
import dev.offstage.inspector.internal.server.Request;
import dev.offstage.inspector.internal.server.RequestException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The table of what can be asked. Starting a query reads its parameters, and leaves the work to its steps. */
public final class Api {
    private final List<Game> sides;
    private final @Nullable ReplayDifference difference;
    private final Health health = new Health();
    private final Map<String, Function<Request, Query>> calls = new TreeMap<>();

    public Api(Game game) {
        this(List.of(game), null);
    }

    Api(List<Game> sides, @Nullable ReplayDifference difference) {
        this.sides = sides;
        this.difference = difference;
        calls.put("status", request -> Timelines.status(sides, side(request), request));
        calls.put("tick", request -> Timelines.tick(view(request), request));
        calls.put("digest", request -> Timelines.digest(view(request)));
        calls.put("commands", request -> Timelines.commands(view(request), request));
        calls.put("seek", request -> Timelines.seek(sides, side(request), request));
        calls.put("parts", request -> Search.parts(view(request)));
        calls.put("entities", request -> new Search(view(request), request));
        calls.put("entity", request -> Tree.of(view(request), request));
        calls.put("life", request -> {
            View view = view(request);
            return new LifeSearch(view.past(), request.number("id"), view.tick());
        });
        calls.put("values", request -> new Series(view(request), request));
        calls.put("change", request -> ChangeSearch.of(view(request), request));
        calls.put("why", request -> new Why(view(request), request));
        calls.put("rooms", request -> new RoomList(view(request)));
        calls.put("diary", request -> new Diary(view(request), request));
        calls.put("comparison", request -> Comparison.summary(requireTwo(), this.difference));
        calls.put("differences", request -> new Comparison(requireTwo(), request));
        calls.put("audit", request -> health.audit(side(request)));
        calls.put("bytes", request -> Health.bytes(side(request)));
    }

    public Query begin(Request request) {
        Function<Request, Query> call = calls.get(request.name());
        if (call == null) {
            throw new RequestException(
                    RequestException.NOT_FOUND,
                    "There is no call '" + request.name() + "', only " + calls.keySet() + ".");
        }
        String method = request.name().equals("seek") ? "POST" : "GET";
        if (!request.method().equals(method)) {
            throw new RequestException(
                    RequestException.WRONG_METHOD, "Use " + method + " for '" + request.name() + "'.");
        }
        return call.apply(request);
    }

    /** An audit slows every tick, so it ends soon after its page is closed. */
    public void stopUnusedAudit() {
        health.stopUnusedAudit();
    }

    private View view(Request request) {
        return View.of(side(request), request);
    }

    private Game side(Request request) {
        return switch (request.text("side")) {
            case "", "left" -> sides.get(0);
            case "right" -> requireTwo().get(1);
            default -> throw new RequestException(RequestException.MALFORMED, "The side has to be left or right.");
        };
    }

    private List<Game> requireTwo() {
        if (sides.size() < 2) {
            throw new RequestException(
                    RequestException.REFUSED, "Only one game is open. Open two replays with Inspector.compare.");
        }
        return sides;
    }
}
