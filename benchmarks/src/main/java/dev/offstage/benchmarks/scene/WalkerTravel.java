package dev.offstage.benchmarks.scene;

import com.artemis.World;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.walking.TileGrid;
import dev.offstage.fidelity.walking.WalkEvent;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** Travel with Offstage's walkers. */
final class WalkerTravel implements Travel {
    private static final double MIDDLE = ColonyMap.TILES / 2.0 + 0.5;

    private final Rooms rooms;
    private final Walkers walkers;
    private final int[] entities;
    private final int[] doors;

    /** {@code entities} are those of the rooms. */
    WalkerTravel(World world, ColonyMap map, int[] entities, Listeners listeners) {
        this.entities = entities;
        rooms = world.getSystem(Rooms.class);
        walkers = world.getSystem(Walkers.class);
        for (int room = 0; room < map.rooms; room++) {
            setFloor(room, ColonyMap.floor(room));
        }
        doors = map.doors.stream()
                .mapToInt(door -> walkers.door(
                        entities[door.from()], edge(door, ColonyMap.TILES), entities[door.to()], edge(door, 0)))
                .toArray();
        walkers.on(WalkEvent.ENTERED, listeners.entered());
        walkers.on(WalkEvent.ARRIVED, listeners.arrived());
        walkers.on(WalkEvent.UNREACHABLE, listeners.stuck());
    }

    private static Vector2d edge(ColonyMap.Door door, double at) {
        return door.alongX() ? new Vector2d(at, MIDDLE) : new Vector2d(MIDDLE, at);
    }

    @Override
    public void put(int entity, int room, Vector2dc point) {
        walkers.put(entity, entities[room], point);
    }

    @Override
    public void send(int entity, int room, Vector2dc point, double speed) {
        walkers.send(entity, entities[room], point, speed);
    }

    @Override
    public void setOpen(int door, boolean open) {
        walkers.setOpen(doors[door], open);
    }

    @Override
    public void setFloor(int room, TileGrid floor) {
        rooms.setLayout(entities[room], floor);
    }
}
