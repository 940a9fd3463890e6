package dev.offstage.fidelity;

import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Which entities are in which room: keeps each room's lists of flights and of residents. A deleted entity stays listed
 * until Artemis next flushes. The order of a list is an accident, which logic must not see.
 */
final class Roster {
    private final RoomGraph graph;
    private final IntPredicate isMember;
    private final IntComparator byStableId;

    /** Two ints per entity: its room plus 1 (0 for none), and its index among the flights, or ~index among residents. */
    private int[] places = new int[0];

    Roster(RoomGraph graph, Simulation simulation, IntPredicate isMember) {
        this.graph = graph;
        this.isMember = isMember;
        byStableId = (a, b) -> Long.compare(simulation.stableId(a), simulation.stableId(b));
    }

    @Nullable
    RoomNode roomOf(int entity) {
        return entity >= 0 && entity < places.length / 2 ? graph.find(places[2 * entity] - 1) : null;
    }

    void add(int entity, RoomNode node, boolean flying) {
        remove(entity);
        if (2 * entity >= places.length) {
            places = Arrays.copyOf(places, 2 * (entity + entity / 2 + 1));
        }
        places[2 * entity] = node.entity + 1;
        places[2 * entity + 1] = flying ? node.flights.size() : ~node.residents.size();
        (flying ? node.flights : node.residents).add(entity);
    }

    void remove(int entity) {
        RoomNode node = roomOf(entity);
        if (node == null) {
            return;
        }
        int place = places[2 * entity + 1];
        IntArrayList list = place >= 0 ? node.flights : node.residents;
        int last = list.popInt();
        if (last != entity) {
            list.elements()[place >= 0 ? place : ~place] = last;
            places[2 * last + 1] = place;
        }
        places[2 * entity] = 0;
    }

    /** Reads what {@link #remove} will, to bring it into the cache. The result means nothing. */
    int prefetch(int entity) {
        RoomNode node = roomOf(entity);
        return node == null || node.flights.isEmpty() ? 0 : places[2 * node.flights.topInt() + 1];
    }

    /** Takes everything off a room's lists, living or not. */
    void clear(RoomNode node) {
        for (IntArrayList list : List.of(node.flights, node.residents)) {
            while (!list.isEmpty()) {
                remove(list.topInt());
            }
        }
    }

    /** Fills {@code out} with a room's living flights, and perhaps residents, in stable-id order. */
    IntBag list(RoomNode node, boolean residents, IntBag out) {
        out.setSize(0);
        addLiving(node.flights, out);
        if (residents) {
            addLiving(node.residents, out);
        }
        sort(out);
        return out;
    }

    void sort(IntBag entities) {
        IntArrays.quickSort(entities.getData(), 0, entities.size(), byStableId);
    }

    private void addLiving(IntArrayList list, IntBag out) {
        for (int i = 0; i < list.size(); i++) {
            if (isMember.test(list.getInt(i))) {
                out.add(list.getInt(i));
            }
        }
    }
}
