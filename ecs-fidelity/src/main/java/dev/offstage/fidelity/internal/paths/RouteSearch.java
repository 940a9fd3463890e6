package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * An A* search over doorways. It reads every doorway through which a way as quick as the best could lead, and no other.
 *
 * <p>Of two equal ways to a doorway it takes the one through the doorway with the lower key, and each step costs at least
 * the last bit of a {@code double}. So the result does not depend on the order of the queue, nor on the estimates, nor on ways that it did not take.
 */
final class RouteSearch {
    /** A doorway as the search sees it, or the start, or the goal. */
    private static final class Gate {
        final @Nullable Doorway doorway;
        final long key;

        /** From the doorway's far side. It outlasts the search. */
        @Nullable
        Exits exits;

        // The best way here, if the number is this search's.
        long search;
        double effort;

        @Nullable
        Gate before;

        Path path = Path.NONE;

        /** Its index among those that this search has read, or -1. */
        int readAs;

        Gate(@Nullable Doorway doorway) {
            this.doorway = doorway;
            key = doorway == null ? -1 : doorway.key;
        }
    }

    private record Open(double atLeast, double effort, Gate gate) implements Comparable<Open> {
        @Override
        public int compareTo(Open other) {
            return Double.compare(atLeast, other.atLeast);
        }
    }

    private final Doorways doorways;
    private final Floors floors;
    private final PathMemo memo;
    private final PriorityQueue<Open> open = new PriorityQueue<>();
    private final List<Exits> read = new ArrayList<>();
    private final List<@Nullable Path> toGoal = new ArrayList<>();

    /** By {@link Doorway#index}. */
    private @Nullable Gate[] gates = {};

    private long searches;

    RouteSearch(Doorways doorways, Floors floors, PathMemo memo) {
        this.memo = memo;
        this.doorways = doorways;
        this.floors = floors;
    }

    long searches() {
        return searches;
    }

    void clear() {
        Arrays.fill(gates, null);
    }

    KnownRoute run(RoomNode from, RoomNode to, MemoEntry ends) {
        searches++;
        open.clear();
        read.clear();
        toGoal.clear();
        Estimates estimates = Estimates.towards(to, doorways, memo);
        Gate start = new Gate(null);
        Gate goal = new Gate(null);
        start.exits = new Exits(from, ends.x, ends.y, null, doorways, floors);
        start.readAs = -1;
        goal.effort = Double.POSITIVE_INFINITY;
        if (floors.path(to, ends.toX, ends.toY, ends.toX, ends.toY).exists()) {
            open.add(new Open(0, 0, start));
        } else {
            // Nobody can stand at the goal. That is all there is to read.
            read.add(new Exits(to, ends.toX, ends.toY, null, doorways, floors));
            toGoal.add(Path.NONE);
        }
        for (Open next = open.poll(); next != null && next.atLeast <= goal.effort; next = open.poll()) {
            if (next.effort == next.gate.effort) {
                expand(next.gate, to, ends, goal, estimates);
            }
        }
        return trace(ends, from, to, goal);
    }

    private void expand(Gate gate, RoomNode to, MemoEntry ends, Gate goal, Estimates estimates) {
        Exits exits = exitsOf(gate);
        Path last = exits.room == to ? exits.pathToGoal(ends.toX, ends.toY, floors) : null;
        if (gate.readAs < 0) {
            gate.readAs = read.size();
            read.add(exits);
            toGoal.add(last);
        }
        if (last != null && last.exists()) {
            reach(goal, gate, last);
        }
        for (int i = 0; i < exits.doorways.length; i++) {
            Gate next = gateOf(exits.doorways[i]);
            double ahead =
                    reach(next, gate, exits.paths[i]) ? estimates.from(exits.doorways[i]) : Double.POSITIVE_INFINITY;
            if (ahead != Double.POSITIVE_INFINITY) {
                open.add(new Open(next.effort + ahead, next.effort, next));
            }
        }
    }

    /** Says whether that is quicker than any way to the gate so far. */
    private boolean reach(Gate gate, Gate before, Path path) {
        if (gate.search != searches) {
            gate.search = searches;
            gate.effort = Double.POSITIVE_INFINITY;
            gate.readAs = -1;
        }
        double effort = Math.nextUp(before.effort + path.effort);
        boolean quicker = effort < gate.effort;
        if (quicker || (effort == gate.effort && before.key < Objects.requireNonNull(gate.before).key)) {
            gate.effort = effort;
            gate.before = before;
            gate.path = path;
        }
        return quicker;
    }

    private KnownRoute trace(MemoEntry ends, RoomNode from, RoomNode to, Gate goal) {
        List<Path> paths = new ArrayList<>();
        List<Doorway> passed = new ArrayList<>();
        @Nullable Doorway[] taken = new Doorway[read.size()];
        for (Gate gate = goal; gate.before != null; gate = gate.before) {
            paths.add(gate.path);
            if (gate.doorway != null) {
                passed.add(gate.doorway);
                taken[gate.before.readAs] = gate.doorway;
            }
        }
        Collections.reverse(paths);
        Collections.reverse(passed);
        Route route = paths.isEmpty() ? null : new Route(from, passed, paths);
        return new KnownRoute(
                ends, from, to, route, read.toArray(new Exits[0]), taken, toGoal.toArray(new Path[0]), doorways);
    }

    private Exits exitsOf(Gate gate) {
        Doorway doorway = gate.doorway;
        if (doorway != null && (gate.exits == null || gate.exits.change(doorways, floors) != Exits.Change.NONE)) {
            gate.exits = new Exits(doorway.to, doorway.toX, doorway.toY, doorway, doorways, floors);
        }
        return Objects.requireNonNull(gate.exits);
    }

    private Gate gateOf(Doorway doorway) {
        if (doorway.index >= gates.length) {
            gates = Arrays.copyOf(gates, doorway.index + doorway.index / 2 + 1);
        }
        Gate gate = gates[doorway.index];
        if (gate == null || gate.doorway != doorway) {
            gate = new Gate(doorway);
            gates[doorway.index] = gate;
        }
        return gate;
    }
}
