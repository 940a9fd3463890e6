package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An A* search whose nodes are doorways. It is lazy: a path across a room counts as a straight line until that is the most
 * promising thing left, and only then is the finder asked. So no path is searched for that could not be part of the best way.
 *
 * <p>Of two equal ways to a doorway it takes the one through the doorway with the lower key, and each step costs at least
 * the last bit of a {@code double}. So the result does not depend on the order of the queue, nor on the estimates, nor on
 * what was known beforehand.
 */
final class RouteSearch {
    /** In place of a doorway's index, or of a door's place in its room. */
    private static final int START = -1;

    /** How many doorways it goes on from between two questions to {@code isHopeless}. */
    private static final int PATIENCE = 32;

    /**
     * What a search found. The lists are good until the next one.
     *
     * @param goal null if there is no way, like the route
     * @param viewsMade how many of the rooms that it read were new to searches, or had changed
     */
    record Result(
            @Nullable Goal goal,
            @Nullable Route route,
            List<Doorway> passed,
            List<RoomView> read,
            int viewsMade,
            boolean metLock,
            boolean metDelay) {}

    /** A path that the finder has yet to be asked for: from where a doorway leads in, to a goal or else to another door. */
    private record Untried(
            int from,
            RoomView view,
            int entrance,
            int exit,
            @Nullable Goal goal) {}

    private final Doorways doorways;
    private final Floors floors;
    private final PathMemo memo;

    /** A value is a doorway's index and the number of the room behind it, or the complement of an index into {@link #untried}. */
    private final MinHeap open = new MinHeap();

    private final List<Untried> untried = new ArrayList<>();
    private final List<RoomView> read = new ArrayList<>();
    /** By room number. */
    private @Nullable RoomView[] views = {};

    // By doorway: the least effort so far, the doorway before it on that way, and the search that these are from, which
    // is negated once it has gone on from there.
    private double[] efforts = {};
    private int[] previous = {};
    private int[] reachedBy = {};

    private long searches;
    private int search;

    // The search under way.
    private Traveller who;
    private @Nullable Goal only;
    private Function<RoomNode, List<Goal>> goalsIn;
    private @Nullable Estimates estimates;
    private @Nullable Goal best;
    private double bestEffort;
    private int bestPrevious;
    private int expanded;
    private int viewsMade;
    private boolean metLock;
    private boolean metDelay;

    @SuppressWarnings("NullAway.Init") // Each search sets its own fields.
    RouteSearch(Doorways doorways, Floors floors, PathMemo memo) {
        this.memo = memo;
        this.doorways = doorways;
        this.floors = floors;
    }

    long searches() {
        return searches;
    }

    /** How many doorways the last search went on from. */
    int expanded() {
        return expanded;
    }

    void clear() {
        Arrays.fill(views, null);
    }

    /** Searches for one goal. It returns null as soon as {@code isHopeless}, which it asks now and then, says so. */
    @Nullable
    Result towards(Traveller traveller, Goal goal, BooleanSupplier isHopeless) {
        List<Goal> goals = List.of(goal);
        begin(traveller, goal, room -> room == goal.room() ? goals : List.of());
        while (hasMore()) {
            if (takeNext() && expanded % PATIENCE == 0 && isHopeless.getAsBoolean()) {
                return null;
            }
        }
        return result();
    }

    /** Searches outwards, for the first of all goals. */
    Result nearest(Traveller traveller, Function<RoomNode, List<Goal>> goals) {
        begin(traveller, null, goals);
        while (hasMore()) {
            takeNext();
        }
        return result();
    }

    private void begin(Traveller traveller, @Nullable Goal goal, Function<RoomNode, List<Goal>> goals) {
        searches++;
        if (efforts.length < doorways.indexLimit() || search == Integer.MAX_VALUE) {
            efforts = new double[doorways.indexLimit()];
            previous = new int[efforts.length];
            reachedBy = new int[efforts.length];
            search = 0;
            clear();
        }
        search++;
        who = traveller;
        only = goal;
        goalsIn = goals;
        estimates = null;
        best = null;
        bestEffort = Double.POSITIVE_INFINITY;
        expanded = 0;
        viewsMade = 0;
        metLock = false;
        metDelay = false;
        open.clear();
        untried.clear();
        read.clear();
        RoomView view = who.room.number < views.length ? views[who.room.number] : null;
        goOn(
                START,
                view != null && view.room == who.room && isCurrent(view, who.room.number) ? view : makeView(who.room),
                START);
    }

    private boolean hasMore() {
        return !open.isEmpty() && open.leastKey() <= bestEffort;
    }

    /** Does the most promising thing, and returns whether that was to go on from a doorway. */
    private boolean takeNext() {
        long next = open.remove();
        if (next < 0) {
            tryPath(untried.get((int) ~next));
            return false;
        }
        int index = (int) (next >> 32);
        if (reachedBy[index] != search) {
            return false;
        }
        reachedBy[index] = -search;
        expanded++;
        int number = (int) next;
        RoomView view = number < views.length ? views[number] : null;
        view = view != null && isCurrent(view, number) ? view : makeView(doorways.get(index).to);
        goOn(index, view, view.entrance(index));
        return true;
    }

    /** Offers the goals and the other doors of a room, from the start or from one of its doors. */
    private void goOn(int from, RoomView view, int entrance) {
        if (view.readBy != search) {
            view.readBy = search;
            read.add(view);
        }
        if (entrance != START && view.effort(entrance, entrance, floors) == Double.POSITIVE_INFINITY) {
            return; // Nobody can stand where the door leads.
        }
        double x = entrance == START ? who.x : view.doorways[entrance].x;
        double y = entrance == START ? who.y : view.doorways[entrance].y;
        double behind = effortTo(from);
        List<Goal> goals = goalsIn.apply(view.room);
        for (int i = 0; i < goals.size(); i++) {
            if (from == START && only != null) {
                // The straight walk is usually the best, and once it is known most doors need no estimate.
                reachGoal(only, START, floors.pathTo(only, x, y).effort);
            } else {
                putOff(behind + goals.get(i).distanceFrom(x, y), from, view, entrance, START, goals.get(i));
            }
        }
        for (int exit = 0; exit < view.doorways.length; exit++) {
            Doorway out = view.doorways[exit];
            if (exit == entrance || !(out.isPlain() || admits(out))) {
                continue;
            }
            double across = entrance == START ? Double.NaN : view.knownEffort(entrance, exit);
            if (!Double.isNaN(across)) {
                reach(out, from, across);
                continue;
            }
            double atLeast =
                    behind + Points.CAUTION * (Points.distance(x, y, out.x, out.y) + who.waitFor(out, from == START));
            if (atLeast <= bestEffort && atLeast <= effortTo(out.index) && !isDeadEnd(out)) {
                putOff(atLeast + Points.CAUTION * estimateAfter(out), from, view, entrance, exit, null);
            }
        }
    }

    private void putOff(double atLeast, int from, RoomView view, int entrance, int exit, @Nullable Goal goal) {
        if (atLeast <= bestEffort && atLeast != Double.POSITIVE_INFINITY) {
            open.add(atLeast, ~(long) untried.size());
            untried.add(new Untried(from, view, entrance, exit, goal));
        }
    }

    private void tryPath(Untried path) {
        RoomView view = path.view;
        double x = path.entrance == START ? who.x : view.doorways[path.entrance].x;
        double y = path.entrance == START ? who.y : view.doorways[path.entrance].y;
        if (path.goal != null) {
            reachGoal(path.goal, path.from, floors.pathTo(path.goal, x, y).effort);
            return;
        }
        Doorway out = view.doorways[path.exit];
        if (effortTo(path.from) + Points.CAUTION * Points.distance(x, y, out.x, out.y) <= effortTo(out.index)) {
            reach(
                    out,
                    path.from,
                    path.entrance == START
                            ? floors.path(view.room, x, y, out.x, out.y).effort
                            : view.effort(path.entrance, path.exit, floors));
        }
    }

    private void reach(Doorway out, int from, double across) {
        double effort = Math.nextUp(effortTo(from) + (across + who.waitFor(out, from == START)));
        double known = effortTo(out.index);
        if (effort > known || effort > bestEffort || effort == Double.POSITIVE_INFINITY) {
            return;
        }
        if (effort < known) {
            efforts[out.index] = effort;
            previous[out.index] = from;
            reachedBy[out.index] = search;
            double atLeast = effort + estimateAfter(out);
            if (atLeast != Double.POSITIVE_INFINITY) {
                open.add(atLeast, (long) out.index << 32 | out.toNumber);
            }
        } else if (keyOf(from) < keyOf(previous[out.index])) {
            previous[out.index] = from;
        }
    }

    private void reachGoal(Goal goal, int from, double across) {
        double effort = Math.nextUp(effortTo(from) + across);
        if (effort < bestEffort
                || (effort == bestEffort
                        && best != null
                        && (goal.order() != best.order()
                                ? goal.order() < best.order()
                                : keyOf(from) < keyOf(bestPrevious)))) {
            best = goal;
            bestEffort = effort;
            bestPrevious = from;
        }
    }

    private boolean admits(Doorway out) {
        metLock |= out.isOpen() && out.rule().isLocked();
        metDelay |= out.isOpen() && out.rule().delay() > 0;
        return out.admits(who.keys);
    }

    private boolean isDeadEnd(Doorway out) {
        return only != null && out.to != only.room() && doorways.of(out.to).length == 1;
    }

    private double estimateAfter(Doorway out) {
        if (only == null) {
            return 0;
        }
        if (estimates == null) {
            estimates = Estimates.towards(only, doorways, memo);
        }
        return estimates.after(out);
    }

    private double effortTo(int index) {
        return index == START ? 0 : Math.abs(reachedBy[index]) == search ? efforts[index] : Double.POSITIVE_INFINITY;
    }

    private long keyOf(int index) {
        return index == START ? -1 : doorways.get(index).key;
    }

    private boolean isCurrent(RoomView view, int number) {
        return view.revision == doorways.revisionOf(number);
    }

    private RoomView makeView(RoomNode room) {
        views = room.number < views.length ? views : Arrays.copyOf(views, 2 * room.number + 1);
        RoomView view = new RoomView(room, doorways, floors, memo);
        views[room.number] = view;
        viewsMade++;
        return view;
    }

    private Result result() {
        List<Doorway> passed = new ArrayList<>();
        for (int index = best == null ? START : bestPrevious; index != START; index = previous[index]) {
            passed.add(doorways.get(index));
        }
        Collections.reverse(passed);
        Route route = best == null ? null : Route.of(who, passed, best, floors);
        return new Result(best, route, passed, read, viewsMade, metLock, metDelay);
    }
}
