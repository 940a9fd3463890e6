package dev.offstage.fidelity;

import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Which entities are in which room: two linked lists per room, of flights and of residents, threaded through one array.
 * A deleted entity stays listed until Artemis next flushes. The order of a list is an accident, which logic must not see.
 */
final class Roster {
    // Per entity: its room plus 1 (0 for none), the previous and next in its list, and whether that is of flights.
    private static final int PREVIOUS = 1;
    private static final int NEXT = 2;
    private static final int FLYING = 3;
    private static final int STRIDE = 4;

    private final RoomGraph graph;
    private final IntPredicate isMember;
    private final IntComparator byStableId;
    private int[] links = new int[0];

    Roster(RoomGraph graph, Simulation simulation, IntPredicate isMember) {
        this.isMember = isMember;
        this.graph = graph;
        byStableId = (a, b) -> Long.compare(simulation.stableId(a), simulation.stableId(b));
    }

    @Nullable
    RoomNode roomOf(int entity) {
        return entity >= 0 && entity < links.length / STRIDE ? graph.find(links[entity * STRIDE] - 1) : null;
    }

    /** The entity after this one in its list, or -1. */
    int next(int entity) {
        return links[entity * STRIDE + NEXT];
    }

    void add(int entity, RoomNode node, boolean flying) {
        remove(entity);
        int at = entity * STRIDE;
        if (at >= links.length) {
            links = Arrays.copyOf(links, (entity + entity / 2 + 1) * STRIDE);
        }
        int next = flying ? node.firstFlight : node.firstResident;
        links[at] = node.entity + 1;
        links[at + PREVIOUS] = -1;
        links[at + NEXT] = next;
        links[at + FLYING] = flying ? 1 : 0;
        if (next >= 0) {
            links[next * STRIDE + PREVIOUS] = entity;
        }
        setFirst(node, flying, entity);
    }

    void remove(int entity) {
        int at = entity * STRIDE;
        if (at >= links.length || links[at] == 0) {
            return;
        }
        int previous = links[at + PREVIOUS];
        int next = links[at + NEXT];
        if (previous >= 0) {
            links[previous * STRIDE + NEXT] = next;
        } else {
            setFirst(Objects.requireNonNull(roomOf(entity)), links[at + FLYING] != 0, next);
        }
        if (next >= 0) {
            links[next * STRIDE + PREVIOUS] = previous;
        }
        links[at] = 0;
    }

    /** Takes everything off a room's lists, living or not. */
    void clear(RoomNode node) {
        while (node.firstFlight >= 0 || node.firstResident >= 0) {
            remove(Math.max(node.firstFlight, node.firstResident));
        }
    }

    /** Fills {@code out} with a room's living flights, and perhaps residents, in stable-id order. */
    IntBag list(RoomNode node, boolean residents, IntBag out) {
        out.setSize(0);
        addLiving(node.firstFlight, out);
        addLiving(residents ? node.firstResident : -1, out);
        sort(out);
        return out;
    }

    void sort(IntBag entities) {
        IntArrays.quickSort(entities.getData(), 0, entities.size(), byStableId);
    }

    private void addLiving(int first, IntBag out) {
        for (int entity = first; entity >= 0; entity = next(entity)) {
            if (isMember.test(entity)) {
                out.add(entity);
            }
        }
    }

    private static void setFirst(RoomNode node, boolean flying, int entity) {
        if (flying) {
            node.firstFlight = entity;
        } else {
            node.firstResident = entity;
        }
    }
}
