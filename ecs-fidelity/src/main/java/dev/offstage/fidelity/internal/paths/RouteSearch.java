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
 * Dijkstra's search over doorways. It goes no further from the start than the goal is.
 *
 * <p>Of two equal ways to a doorway it takes the one through the doorway with the lower key, and each step costs at least
 * the last bit of a {@code double}. So the result does not depend on the order of the queue, nor on ways that it did not take.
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

        Gate(@Nullable Doorway doorway) {
            this.doorway = doorway;
            key = doorway == null ? -1 : doorway.key;
        }
    }

    private record Open(double effort, Gate gate) implements Comparable<Open> {
        @Override
        public int compareTo(Open other) {
            return Double.compare(effort, other.effort);
        }
    }

    private final Doorways doorways;
    private final Floors floors;
    private final PriorityQueue<Open> open = new PriorityQueue<>();
    private final List<Exits> read = new ArrayList<>();

    /** By {@link Doorway#index}. */
    private @Nullable Gate[] gates = {};

    private long searches;

    RouteSearch(Doorways doorways, Floors floors) {
        this.doorways = doorways;
        this.floors = floors;
    }

    long searches() {
        return searches;
    }

    void clear() {
        Arrays.fill(gates, null);
    }

    Finding run(RoomNode from, RoomNode to, Ends ends) {
        searches++;
        open.clear();
        read.clear();
        Gate start = new Gate(null);
        Gate goal = new Gate(null);
        start.exits = new Exits(from, ends.x(), ends.y(), null, doorways, floors);
        goal.effort = Double.POSITIVE_INFINITY;
        if (floors.path(to, ends.toX(), ends.toY(), ends.toX(), ends.toY()).exists()) {
            open.add(new Open(0, start));
        }
        for (Open next = open.poll(); next != null && next.effort < goal.effort; next = open.poll()) {
            if (next.effort == next.gate.effort) {
                expand(next.gate, to, ends, goal);
            }
        }
        return trace(from, to, goal);
    }

    private void expand(Gate gate, RoomNode to, Ends ends, Gate goal) {
        Exits exits = exitsOf(gate);
        read.add(exits);
        if (exits.room == to && !exits.blocked) {
            Path path = floors.path(to, exits.x, exits.y, ends.toX(), ends.toY());
            if (path.exists()) {
                reach(goal, gate, path);
            }
        }
        for (int i = 0; i < exits.doorways.length; i++) {
            Gate next = gateOf(exits.doorways[i]);
            if (reach(next, gate, exits.paths[i])) {
                open.add(new Open(next.effort, next));
            }
        }
    }

    /** Says whether that is quicker than any way to the gate so far. */
    private boolean reach(Gate gate, Gate before, Path path) {
        double effort = Math.nextUp(before.effort + path.effort);
        boolean quicker = gate.search != searches || effort < gate.effort;
        if (quicker || (effort == gate.effort && before.key < Objects.requireNonNull(gate.before).key)) {
            gate.search = searches;
            gate.effort = effort;
            gate.before = before;
            gate.path = path;
        }
        return quicker;
    }

    private Finding trace(RoomNode from, RoomNode to, Gate goal) {
        List<Path> paths = new ArrayList<>();
        List<Doorway> passed = new ArrayList<>();
        List<Exits> used = new ArrayList<>();
        for (Gate gate = goal; gate.before != null; gate = gate.before) {
            paths.add(gate.path);
            if (gate.doorway != null) {
                passed.add(gate.doorway);
                used.add(Objects.requireNonNull(gate.before.exits));
            }
        }
        List.of(paths, passed, used).forEach(Collections::reverse);
        Route route = paths.isEmpty() ? null : new Route(from, passed, paths);
        return new Finding(from, to, route, read, passed, used, doorways.revision());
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
