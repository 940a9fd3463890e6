package dev.offstage.fidelity.internal.rooms;

import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.ids.IdSet;
import dev.offstage.core.internal.tick.DueList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Which entities are in which room.
 *
 * <p>Most flights in a room that is not stepped end before anyone asks about it, and a list for each room would not stay
 * in the processor's cache. So such a flight is <em>unlisted</em>: it is only appended to one log, in which each room's
 * entries form a chain, and leaving clears one bit. Asking for a room's list walks that room's chain alone.
 */
public final class Roster {
    private static final int SHORTEST_LOG = 256;

    private final RoomGraph graph;
    private final Stamps stamps;
    private final IntPredicate isMember;
    private final Simulation simulation;
    private final IdSet unlisted = new IdSet();
    private final IdSet listed = new IdSet();

    /** An entry is an entity, and above it the index of its room's entry before. It may be stale. Index 0 ends a chain. */
    private long[] log = new long[SHORTEST_LOG];

    private int logEnd = 1;

    /** Null while it is in use: asking for a stable id can complete a rewind, which lists rooms too. */
    private @Nullable DueList sorter;

    /** By room number, the index of the newest entry. */
    private int[] newest = {};

    /** The room's number, for those that are listed or unlisted. */
    private int[] rooms = {};

    /** For those that are listed: twice the index in the room's list, plus 1 for a resident. */
    private int[] places = {};

    /** {@code isMember} is false for an entity from which the game has just taken the component that put it in a room. */
    public Roster(RoomGraph graph, Stamps stamps, Simulation simulation, IntPredicate isMember) {
        this.graph = graph;
        this.stamps = stamps;
        this.isMember = isMember;
        this.simulation = simulation;
    }

    public boolean contains(int entity) {
        return unlisted.contains(entity) || listed.contains(entity);
    }

    /** As {@link #contains}, but false as soon as the game has removed the component that put it in its room. */
    public boolean isMember(int entity) {
        return contains(entity) && isMember.test(entity);
    }

    public @Nullable RoomNode roomOf(int entity) {
        return contains(entity) ? graph.find(stamps.entity(rooms[entity])) : null;
    }

    public void addResident(int entity, RoomNode node) {
        enter(entity, node.number);
        append(entity, node.residents, 1);
    }

    public void addFlight(int entity, RoomNode node) {
        enter(entity, node.number);
        if (node.stepped) {
            append(entity, node.flights, 0);
        } else {
            putOff(entity, node.number);
        }
    }

    /** As {@link #addFlight}, for a room that is known not to be stepped. It does not fetch the room. */
    public void addSleepingFlight(int entity, int roomNumber) {
        remove(entity);
        addNewSleepingFlight(entity, roomNumber);
    }

    /** The same for an entity that is in no room. */
    public void addNewSleepingFlight(int entity, int roomNumber) {
        setRoom(entity, roomNumber);
        putOff(entity, roomNumber);
    }

    public void remove(int entity) {
        if (!unlisted.remove(entity) && listed.remove(entity)) {
            takeOffList(entity);
        }
    }

    /** A room's flights, in any order. Good until the roster next changes. */
    public IntArrayList flights(RoomNode node) {
        if (node.number < newest.length && !node.removed) {
            for (int at = newest[node.number]; at != 0; at = (int) (log[at] >> 32)) {
                int entity = (int) log[at];
                if (rooms[entity] == node.number && unlisted.remove(entity)) {
                    append(entity, node.flights, 0);
                }
            }
            newest[node.number] = 0;
        }
        return node.flights;
    }

    /** Takes everything off a room's lists. */
    public void clear(RoomNode node) {
        while (!flights(node).isEmpty()) {
            remove(node.flights.topInt());
        }
        while (!node.residents.isEmpty()) {
            remove(node.residents.topInt());
        }
    }

    /** Fills {@code out} with a room's flights, and perhaps residents, in stable-id order. */
    public IntBag list(RoomNode node, boolean residents, IntBag out) {
        out.setSize(0);
        addMembers(flights(node), out);
        if (residents) {
            addMembers(node.residents, out);
        }
        sort(out);
        return out;
    }

    public void sort(IntBag entities) {
        DueList sorted = sorter != null ? sorter : new DueList();
        sorter = null;
        sorted.clear();
        for (int i = 0; i < entities.size(); i++) {
            sorted.add(simulation.stableId(entities.get(i)), entities.get(i), 0);
        }
        sorted.sort();
        System.arraycopy(sorted.entities(), 0, entities.getData(), 0, sorted.size());
        sorter = sorted;
    }

    private void enter(int entity, int room) {
        remove(entity);
        setRoom(entity, room);
    }

    private void setRoom(int entity, int room) {
        if (entity >= rooms.length) {
            growTo(entity + entity / 2 + 1);
        }
        rooms[entity] = room;
    }

    private void growTo(int ids) {
        rooms = Arrays.copyOf(rooms, ids);
        places = Arrays.copyOf(places, ids);
    }

    private void takeOffList(int entity) {
        RoomNode node = node(entity);
        IntArrayList list = places[entity] % 2 == 0 ? node.flights : node.residents;
        int last = list.popInt();
        if (last != entity) {
            list.set(places[entity] / 2, last);
            places[last] = places[entity];
        }
    }

    private void putOff(int entity, int room) {
        if (logEnd == log.length || room >= newest.length) {
            makeRoomInLog(room);
        }
        unlisted.add(entity);
        log(entity, room);
    }

    private void log(int entity, int room) {
        log[logEnd] = (long) newest[room] << 32 | entity;
        newest[room] = logEnd++;
    }

    /** Writes a full log again without its stale entries. It is then mostly empty, so that costs little for each entry. */
    private void makeRoomInLog(int room) {
        if (room >= newest.length) {
            newest = Arrays.copyOf(newest, 2 * room + 1);
        }
        if (logEnd == log.length) {
            logEnd = 1;
            Arrays.fill(newest, 0);
            for (int entity = unlisted.next(0); entity >= 0; entity = unlisted.next(entity + 1)) {
                log(entity, rooms[entity]);
            }
            int least = Math.max(2 * logEnd, newest.length + rooms.length / Long.SIZE);
            log = log.length < least ? Arrays.copyOf(log, least + least / 2) : log;
        }
    }

    private void append(int entity, IntArrayList list, int resident) {
        places[entity] = 2 * list.size() + resident;
        list.add(entity);
        listed.add(entity);
    }

    private RoomNode node(int entity) {
        return Objects.requireNonNull(graph.find(stamps.entity(rooms[entity])));
    }

    private void addMembers(IntArrayList list, IntBag out) {
        for (int i = 0; i < list.size(); i++) {
            if (isMember.test(list.getInt(i))) {
                out.add(list.getInt(i));
            }
        }
    }
}
