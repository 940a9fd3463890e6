package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.walking.PathFinder;
import org.jspecify.annotations.Nullable;

/** Gives the quickest route between two places, from the memo if what it has there still holds. */
public final class Router {
    private final Doorways doorways;
    private final Floors floors;
    private final PathMemo memo;
    private final RouteSearch search;

    /** {@code user} is the walkers' index among a room's layouts. */
    public Router(Doorways doorways, PathFinder<?> finder, int user, long maxBytes) {
        this.doorways = doorways;
        memo = new PathMemo(maxBytes);
        floors = new Floors(finder, user, memo);
        search = new RouteSearch(doorways, floors, memo);
    }

    /** Null if there is no way. */
    public @Nullable Route route(RoomNode from, double x, double y, RoomNode to, double toX, double toY) {
        MemoEntry ends = new MemoEntry(MemoEntry.Sort.ROUTE, from.stableId(), x, y, to.stableId(), toX, toY);
        if (memo.get(ends) instanceof KnownRoute known && known.holds(from, to, doorways, floors)) {
            return known.route;
        }
        if (!memo.isEnabled()) {
            search.clear();
        }
        KnownRoute found = search.run(from, to, ends);
        memo.put(found);
        return found.route;
    }

    /** How many routes have been searched for. */
    public long searches() {
        return search.searches();
    }

    /** How often the finder has been asked. */
    public long pathSearches() {
        return floors.searches();
    }

    public long bytes() {
        return memo.bytes();
    }

    /** Forgets every path and route. */
    public void clear() {
        memo.clear();
        search.clear();
    }
}
