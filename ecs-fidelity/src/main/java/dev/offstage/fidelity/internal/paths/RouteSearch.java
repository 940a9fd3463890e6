package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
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
     * @param firstPaths the x and y of each door that it tried from the start, and the effort that it found
     * @param lastPaths the same for each point from which it tried a goal
     * @param viewBytes the size of those views that no search had read before
     */
    record Result(
            @Nullable Goal goal,
            @Nullable Route route,
            List<Doorway> passed,
            List<RoomView> read,
            DoubleArrayList firstPaths,
            DoubleArrayList lastPaths,
            long viewBytes,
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
    private final DoubleArrayList firstPaths = new DoubleArrayList();
    private final DoubleArrayList lastPaths = new DoubleArrayList();
    /** By room number, the present view of each room that has doors. */
    private @Nullable RoomView[] views = {};

    private final Labels labels = new Labels();

    private long searches;
    /** The count of searches when the memo was last cleared. */
    private long clearedAt;

    // The search under way.
    private Traveller who;
    private @Nullable Goal only;
    private Function<RoomNode, List<Goal>> goalsIn;
    private @Nullable Estimates estimates;
    private @Nullable Goal best;
    private double bestEffort;
    private int bestPrevious;
    private int expanded;
    private long viewBytes;
    private boolean metLock;
    private boolean metDelay;

    @SuppressWarnings("NullAway.Init") // Each search sets its own fields.
    RouteSearch(Doorways doorways, Floors floors, PathMemo memo) {
        this.memo = memo;
        this.doorways = doorways;
        this.floors = floors;
        doorways.onRevision(this::revised);
    }

    long searches() {
        return searches;
    }

    /** How many doorways the last search went on from. */
    int expanded() {
        return expanded;
    }

    void clear() {
        clearedAt = searches;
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
        labels.begin(doorways.indexLimit());
        who = traveller;
        only = goal;
        goalsIn = goals;
        estimates = null;
        best = null;
        bestEffort = Double.POSITIVE_INFINITY;
        expanded = 0;
        viewBytes = 0;
        metLock = false;
        metDelay = false;
        open.clear();
        untried.clear();
        read.clear();
        firstPaths.clear();
        lastPaths.clear();
        RoomView view = who.room.number < views.length ? views[who.room.number] : null;
        goOn(START, view != null ? view : new RoomView(who.room, doorways, floors), START);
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
        if (!labels.close(index)) {
            return false;
        }

        expanded++;
        RoomView view = Objects.requireNonNull(views[(int) next]);
        goOn(index, view, view.entrance(index));
        return true;
    }

    /** Offers the goals and the other doors of a room, from the start or from one of its doors. */
    private void goOn(int from, RoomView view, int entrance) {
        if (view.readBy != searches) {
            view.readBy = searches;
            read.add(view);
            viewBytes += view.prepare(searches, clearedAt, memo) ? view.bytes() : 0;
        }
        if (entrance != START && view.effort(entrance, entrance, floors) == Double.POSITIVE_INFINITY) {
            return; // Nobody can stand where the door leads.
        }
        double behind = effortTo(from);
        List<Goal> goals = goalsIn.apply(view.room);
        for (int i = 0; i < goals.size(); i++) {
            if (from == START && only != null) {
                // The straight walk is usually the best, and once it is known most doors need no estimate.
                reachGoal(only, START, who.x, who.y);
            } else {
                putOff(
                        behind + goals.get(i).distanceFrom(x(view, entrance), y(view, entrance)),
                        from,
                        view,
                        entrance,
                        START,
                        goals.get(i));
            }
        }
        for (int exit = 0; exit < view.doors(); exit++) {
            if (exit == entrance || !(view.isPlain() || admits(view.doorways[exit]))) {
                continue;
            }
            double across = entrance == START ? Double.NaN : view.knownEffort(entrance, exit);
            if (!Double.isNaN(across)) {
                reach(view, exit, from, behind, across);
                continue;
            }
            double atLeast = behind + Points.CAUTION * (straightLine(view, entrance, exit) + waitAt(view, exit, from));
            if (atLeast <= bestEffort && atLeast <= effortTo(view.index(exit)) && !isDeadEnd(view.doorways[exit])) {
                putOff(atLeast + Points.CAUTION * estimateAfter(view.index(exit)), from, view, entrance, exit, null);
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
        if (path.goal != null) {
            reachGoal(path.goal, path.from, x(view, path.entrance), y(view, path.entrance));
            return;
        }
        double behind = effortTo(path.from);
        if (behind + Points.CAUTION * straightLine(view, path.entrance, path.exit) <= effortTo(view.index(path.exit))) {
            double across = path.entrance == START
                    ? note(
                            firstPaths,
                            view.x(path.exit),
                            view.y(path.exit),
                            floors.path(view.room, who.x, who.y, view.x(path.exit), view.y(path.exit)))
                    : view.effort(path.entrance, path.exit, floors);
            reach(view, path.exit, path.from, behind, across);
        }
    }

    private void reach(RoomView view, int exit, int from, double behind, double across) {
        int index = view.index(exit);
        double effort = Math.nextUp(behind + (across + waitAt(view, exit, from)));
        double known = effortTo(index);
        if (effort > known || effort > bestEffort || effort == Double.POSITIVE_INFINITY) {
            return;
        }
        if (effort < known) {
            labels.improve(index, effort, from);
            double atLeast = effort + estimateAfter(index);
            if (atLeast != Double.POSITIVE_INFINITY) {
                open.add(atLeast, (long) index << 32 | view.roomBehind(exit));
            }
        } else if (keyOf(from) < keyOf(labels.previous(index))) {
            labels.setPrevious(index, from);
        }
    }

    private double waitAt(RoomView view, int exit, int from) {
        return view.isPlain() ? 0 : who.waitFor(view.doorways[exit], from == START);
    }

    private double x(RoomView view, int entrance) {
        return entrance == START ? who.x : view.x(entrance);
    }

    private double y(RoomView view, int entrance) {
        return entrance == START ? who.y : view.y(entrance);
    }

    private double straightLine(RoomView view, int entrance, int exit) {
        return Points.distance(x(view, entrance), y(view, entrance), view.x(exit), view.y(exit));
    }

    private void reachGoal(Goal goal, int from, double x, double y) {
        double effort = Math.nextUp(effortTo(from) + note(lastPaths, x, y, floors.pathTo(goal, x, y)));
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

    private static double note(DoubleArrayList tried, double x, double y, Path path) {
        tried.add(x);
        tried.add(y);
        tried.add(path.effort);
        return path.effort;
    }

    private boolean admits(Doorway out) {
        metLock |= out.isOpen() && out.rule().isLocked();
        metDelay |= out.isOpen() && out.rule().delay() > 0;
        return out.admits(who.keys);
    }

    private boolean isDeadEnd(Doorway out) {
        return only != null && out.to != only.room() && doorways.of(out.to).length == 1;
    }

    private double estimateAfter(int index) {
        if (only == null) {
            return 0;
        }
        if (estimates == null) {
            estimates = Estimates.towards(only, doorways, memo);
        }
        return estimates.after(index);
    }

    private double effortTo(int index) {
        return index == START ? 0 : labels.effort(index);
    }

    private long keyOf(int index) {
        return index == START ? -1 : doorways.get(index).key;
    }

    private void revised(RoomNode room) {
        if (doorways.of(room).length > 0) {
            views = room.number < views.length ? views : Arrays.copyOf(views, 2 * room.number + 1);
            views[room.number] = new RoomView(room, doorways, floors);
        } else if (room.number < views.length) {
            views[room.number] = null;
        }
    }

    private Result result() {
        List<Doorway> passed = new ArrayList<>();
        for (int index = best == null ? START : bestPrevious; index != START; index = labels.previous(index)) {
            passed.add(doorways.get(index));
        }
        Collections.reverse(passed);
        Route route = best == null ? null : Route.of(who, passed, best, floors);
        return new Result(best, route, passed, read, firstPaths, lastPaths, viewBytes, metLock, metDelay);
    }
}
