package dev.offstage.fidelity;

import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.cache.Prefetch;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Which entities are in which room: keeps each room's lists of flights and of residents. A deleted entity stays listed
 * until Artemis next flushes. The order of a list is an accident, which logic must not see.
 *
 * <p>Most flights end before anyone asks about their room, and a list for each room would not stay in the processor's
 * cache. So flights wait in a few inboxes that rooms share, and an inbox is sorted out when one of its rooms is asked about.
 */
final class Roster {
    private static final int INBOX_BITS = 6;

    // The kinds of list.
    private static final int INBOX = 0;
    private static final int FLIGHTS = 1;
    private static final int RESIDENTS = 2;
    private static final int KINDS = 4;

    private final RoomGraph graph;
    private final IntPredicate isMember;
    private final IntComparator byStableId;
    private final Prefetch prefetch = new Prefetch();
    private final IntArrayList[] inboxes = new IntArrayList[1 << INBOX_BITS];

    /** Two ints per entity: its room plus 1 (0 for none), and its index in a list times {@link #KINDS} plus the kind. */
    private int[] places = new int[0];

    Roster(RoomGraph graph, Simulation simulation, IntPredicate isMember) {
        this.graph = graph;
        this.isMember = isMember;
        byStableId = (a, b) -> Long.compare(simulation.stableId(a), simulation.stableId(b));
        Arrays.setAll(inboxes, unused -> new IntArrayList());
    }

    /** The room's entity, or -1. */
    int roomIdOf(int entity) {
        return entity >= 0 && entity < places.length / 2 ? places[2 * entity] - 1 : -1;
    }

    @Nullable
    RoomNode roomOf(int entity) {
        return graph.find(roomIdOf(entity));
    }

    /** Call before removing these entities. See {@link Prefetch}. */
    void prefetch(IntBag entities) {
        for (int i = 0; i < entities.size(); i++) {
            prefetch.read(roomIdOf(entities.get(i)));
        }
    }

    void add(int entity, RoomNode node, boolean flying) {
        remove(entity);
        if (2 * entity >= places.length) {
            places = Arrays.copyOf(places, 2 * (entity + entity / 2 + 1));
        }
        append(entity, node.entity, flying ? INBOX : RESIDENTS);
    }

    void remove(int entity) {
        int room = roomIdOf(entity);
        if (room < 0) {
            return;
        }
        int place = places[2 * entity + 1];
        IntArrayList list = listOf(room, place % KINDS);
        int last = list.popInt();
        if (last != entity) {
            list.elements()[place / KINDS] = last;
            places[2 * last + 1] = place;
        }
        places[2 * entity] = 0;
    }

    /** A room's flights, living or not. Good until the roster next changes. */
    IntArrayList flights(RoomNode node) {
        IntArrayList inbox = listOf(node.entity, INBOX);
        while (!inbox.isEmpty()) {
            int entity = inbox.popInt();
            append(entity, roomIdOf(entity), FLIGHTS);
        }
        return node.flights;
    }

    /** Takes everything off a room's lists, living or not. */
    void clear(RoomNode node) {
        for (IntArrayList list : List.of(flights(node), node.residents)) {
            while (!list.isEmpty()) {
                remove(list.topInt());
            }
        }
    }

    /** Fills {@code out} with a room's living flights, and perhaps residents, in stable-id order. */
    IntBag list(RoomNode node, boolean residents, IntBag out) {
        out.setSize(0);
        addLiving(flights(node), out);
        if (residents) {
            addLiving(node.residents, out);
        }
        sort(out);
        return out;
    }

    void sort(IntBag entities) {
        IntArrays.quickSort(entities.getData(), 0, entities.size(), byStableId);
    }

    private void append(int entity, int room, int kind) {
        IntArrayList list = listOf(room, kind);
        places[2 * entity] = room + 1;
        places[2 * entity + 1] = list.size() * KINDS + kind;
        list.add(entity);
    }

    private IntArrayList listOf(int room, int kind) {
        if (kind == INBOX) {
            return inboxes[HashCommon.mix(room) >>> (Integer.SIZE - INBOX_BITS)];
        }
        RoomNode node = Objects.requireNonNull(graph.find(room));
        return kind == FLIGHTS ? node.flights : node.residents;
    }

    private void addLiving(IntArrayList list, IntBag out) {
        for (int i = 0; i < list.size(); i++) {
            if (isMember.test(list.getInt(i))) {
                out.add(list.getInt(i));
            }
        }
    }
}
