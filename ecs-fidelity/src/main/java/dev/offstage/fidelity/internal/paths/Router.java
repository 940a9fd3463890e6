package dev.offstage.fidelity.internal.paths;

import dev.offstage.OffstageException;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.walking.PathFinder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the quickest route between two places, in the memo if what it has there still holds. */
public final class Router {
    /** A flood of so many doorways costs less than a search. It is not worth keeping. */
    private static final int SMALL_FLOOD = 6;

    private static final int MAX_ENCLOSURES = 8;

    /** An enclosure, as the memo counts it. */
    private final class Enclosure extends MemoEntry {
        final Flood flood;
        private final long bytes;

        Enclosure(Flood flood, int slot) {
            super(Sort.ENCLOSURE, slot, 0, 0, 0, 0, 0, 0);
            this.flood = flood;
            bytes = flood.bytes();
        }

        @Override
        long bytes() {
            return bytes;
        }

        @Override
        void dropped() {
            Collections.replaceAll(Arrays.asList(enclosures), this, null);
        }
    }

    /** Says whether a trip is hopeless, by a flood from its goal that begins with the first question and spreads with each. */
    private final class Doubt implements BooleanSupplier {
        private final Traveller who;
        private final Goal goal;

        @Nullable
        Flood flood;

        Doubt(Traveller who, Goal goal) {
            this.who = who;
            this.goal = goal;
        }

        @Override
        public boolean getAsBoolean() {
            if (flood != null) {
                return flood.runsDry(1, who, goal);
            }
            flood = new Flood(false, who, goal, doorways, floors);
            return flood.staysWithin(SMALL_FLOOD, who, goal);
        }
    }

    private final Doorways doorways;
    private final Floors floors;
    private final PathMemo memo;
    private final RouteSearch search;
    private final @Nullable Enclosure[] enclosures = new Enclosure[MAX_ENCLOSURES];
    /** By number, the rooms to which the last search found a way. The next is likely to, so it does not flood first. */
    private final BitSet reached = new BitSet();

    private int nextSlot;
    private boolean searching;

    /** {@code user} is the walkers' index among a room's layouts. */
    public Router(Doorways doorways, PathFinder<?> finder, int user, long maxBytes) {
        this.doorways = doorways;
        memo = new PathMemo(maxBytes);
        floors = new Floors(finder, user, memo);
        search = new RouteSearch(doorways, floors, memo);
    }

    /** Returns null if there is no way. */
    public @Nullable Route route(Traveller who, Goal goal) {
        begin();
        try {
            return findRoute(who, goal);
        } finally {
            searching = false;
        }
    }

    /** Returns the goal that is quickest to reach, or null. {@code goalsIn} is asked only about the rooms that the search enters. */
    public @Nullable Goal nearest(Traveller who, Function<RoomNode, List<Goal>> goalsIn) {
        begin();
        try {
            return search.nearest(who, goalsIn).goal();
        } finally {
            searching = false;
        }
    }

    /** How many routes have been searched for. */
    public long searches() {
        return search.searches();
    }

    /** How often the finder has been asked for a path. */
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
        Arrays.fill(enclosures, null);
        reached.clear();
    }

    private void begin() {
        if (searching) {
            throw new OffstageException(
                    "A search for a way cannot start while another runs. Keep the test that you give"
                            + " Walkers.nearest, and your PathFinder, from sending walkers or asking about their ways.");
        }
        searching = true;
        if (!memo.isEnabled()) {
            search.clear();
        }
    }

    private @Nullable Route findRoute(Traveller who, Goal goal) {
        boolean usual = who.waitingAt == null;
        for (int personal = 0; usual && personal < 2; personal++) {
            if (memo.get(keyOf(who, goal, personal == 1)) instanceof KnownRoute known
                    && known.holds(who, goal, doorways, floors)) {
                return known.route;
            }
        }
        if (goal.within() == 0 && !floors.canStandAt(goal.room(), goal.x(), goal.y())) {
            return null;
        }
        boolean direct =
                who.room == goal.room() && floors.mayReach(who.room, who.x, who.y, goal.x(), goal.y(), goal.within());
        RouteSearch.Result found = direct ? search.towards(who, goal, () -> false) : searchThroughDoors(who, goal);
        if (found != null && usual) {
            memo.put(new KnownRoute(keyOf(who, goal, found.metLock() || found.metDelay()), who, goal, found, doorways));
        }
        return found == null ? null : found.route();
    }

    /**
     * Searches from the walker while a slower flood spreads from the goal, so that a hopeless trip costs what the smaller
     * side does. That side is then kept as an enclosure. Returns null if no search was needed to the end.
     */
    private RouteSearch.@Nullable Result searchThroughDoors(Traveller who, Goal goal) {
        for (Enclosure known : enclosures) {
            if (known != null && known.flood.separates(who, goal) && known.flood.isClosed(who.keys)) {
                known.used = true;
                return null;
            }
        }
        Doubt doubt = new Doubt(who, goal);
        if (!reached.get(goal.room().number) && doubt.getAsBoolean()) {
            return null;
        }
        RouteSearch.Result found = search.towards(who, goal, doubt);
        reached.set(goal.room().number, found != null && found.route() != null);
        if (found == null) {
            keep(Objects.requireNonNull(doubt.flood));
        } else if (found.route() == null && search.expanded() > SMALL_FLOOD) {
            Flood fromWalker = new Flood(true, who, goal, doorways, floors);
            if (fromWalker.runsDry(4 * search.expanded(), who, goal)) {
                keep(fromWalker);
            }
        }
        return found;
    }

    private void keep(Flood flood) {
        flood.seal();
        Enclosure enclosure = new Enclosure(flood, nextSlot);
        enclosures[nextSlot] = enclosure;
        nextSlot = (nextSlot + 1) % MAX_ENCLOSURES;
        memo.put(enclosure);
    }

    /** A route that depends on the walker's keys or speed is filed under those too. */
    private static MemoEntry keyOf(Traveller who, Goal goal, boolean personal) {
        long variant = Double.doubleToLongBits(goal.within())
                + (personal ? 31L * Arrays.hashCode(who.keys) + Double.doubleToLongBits(who.speed) : 0);
        return new MemoEntry(
                MemoEntry.Sort.ROUTE,
                who.room.stableId(),
                who.x,
                who.y,
                goal.room().stableId(),
                goal.x(),
                goal.y(),
                variant);
    }
}
