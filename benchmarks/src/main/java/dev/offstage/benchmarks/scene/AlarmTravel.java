package dev.offstage.benchmarks.scene;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.Alarm;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.walking.TileGrid;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.Stream;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/**
 * Travel as a game would write it by hand: an alarm for each room on the way, and a table of next rooms for each goal. A traveller
 * has no position, so every room takes the same time, floors mean nothing, and nobody meets.
 */
public final class AlarmTravel implements Travel {
    /** The effort from door to door that the walkers of this colony have on average. Between a door and a spot it is less. */
    private static final double ACROSS = 14.5;

    private static final double HALF = 9.5;

    /** The indexes of a traveller's room and of its goal. */
    public static final class Trip extends Component {
        int room;
        int goal;
        double speed;
    }

    private final Simulation simulation;
    private final Rooms rooms;
    private final ComponentMapper<Trip> trips;
    private final Listeners listeners;
    private final Alarm hop;
    private final int[] entities;
    private final boolean[] shut;

    /** For each room, the index of each of its doors and the room behind that. */
    private final int[][] exits;

    /** For each goal that has been asked for since a door last moved, the next room from each room, or -1. */
    private final int[] @Nullable [] next;

    AlarmTravel(World world, ColonyMap map, int[] entities, Listeners listeners) {
        this.entities = entities;
        this.listeners = listeners;
        simulation = world.getSystem(Simulation.class);
        rooms = world.getSystem(Rooms.class);
        trips = world.getMapper(Trip.class);
        hop = simulation.alarm("hop", this::hop);
        shut = new boolean[map.doors.size()];
        next = new int[map.rooms][];
        IntArrayList[] lists =
                Stream.generate(IntArrayList::new).limit(map.rooms).toArray(IntArrayList[]::new);
        for (int i = 0; i < shut.length; i++) {
            ColonyMap.Door door = map.doors.get(i);
            lists[door.from()].addAll(IntArrayList.of(i, door.to()));
            lists[door.to()].addAll(IntArrayList.of(i, door.from()));
        }
        exits = Arrays.stream(lists).map(IntArrayList::toIntArray).toArray(int[][]::new);
    }

    @Override
    public void put(int entity, int room, Vector2dc point) {
        trips.create(entity).room = room;
        rooms.join(entity, entities[room]);
    }

    @Override
    public void send(int entity, int room, Vector2dc point, double speed) {
        Trip trip = trips.get(entity);
        trip.goal = room;
        trip.speed = speed;
        hop.set(entity, simulation.tick() + (long) (HALF / speed));
    }

    @Override
    public void setOpen(int door, boolean open) {
        shut[door] = !open;
        Arrays.fill(next, null);
    }

    @Override
    public void setFloor(int room, TileGrid floor) {}

    private void hop(int entity) {
        Trip trip = trips.get(entity);
        int to = trip.room == trip.goal ? -1 : towards(trip.goal)[trip.room];
        if (to < 0) {
            (trip.room == trip.goal ? listeners.arrived() : listeners.stuck()).accept(entity);
            return;
        }
        trip.room = to;
        rooms.join(entity, entities[to]);
        hop.set(entity, simulation.tick() + (long) ((to == trip.goal ? HALF : ACROSS) / trip.speed));
        listeners.entered().accept(entity);
    }

    private int[] towards(int goal) {
        int[] table = next[goal];
        if (table == null) {
            table = new int[exits.length];
            Arrays.fill(table, -1);
            table[goal] = goal;
            int[] queue = new int[exits.length];
            queue[0] = goal;
            for (int head = 0, tail = 1; head < tail; head++) {
                int[] ways = exits[queue[head]];
                for (int i = 0; i < ways.length; i += 2) {
                    if (!shut[ways[i]] && table[ways[i + 1]] < 0) {
                        table[ways[i + 1]] = queue[head];
                        queue[tail++] = ways[i + 1];
                    }
                }
            }
            next[goal] = table;
        }
        return table;
    }
}
