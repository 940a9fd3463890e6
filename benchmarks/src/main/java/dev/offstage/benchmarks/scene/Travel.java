package dev.offstage.benchmarks.scene;

import dev.offstage.fidelity.walking.TileGrid;
import java.util.function.IntConsumer;
import org.joml.Vector2dc;

/** How the colony's people get about. Rooms and doors go by their indexes in the {@link ColonyMap}. */
interface Travel {
    void put(int entity, int room, Vector2dc point);

    void send(int entity, int room, Vector2dc point, double speed);

    void setOpen(int door, boolean open);

    void setFloor(int room, TileGrid floor);

    /** What the colony wants to hear. Each gets the traveller. */
    record Listeners(IntConsumer entered, IntConsumer arrived, IntConsumer stuck) {}
}
