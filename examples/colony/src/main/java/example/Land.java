package example;

import com.artemis.BaseSystem;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Rooms;
import dev.offstage.fidelity.Walkers;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.fidelity.walking.DoorRule;
import dev.offstage.fidelity.walking.TileGrid;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** Three rooms in a row: a house with a lock on its door, a field, and the woods behind a gate. */
final class Land extends BaseSystem {
    static final TileGrid OPEN = TileGrid.of(1, 8, 5, (column, row) -> 1);
    static final Vector2dc TABLE = OPEN.centre(1, 0);
    static final long HOUSE_KEY = 1;

    private Simulation simulation;
    private Rooms rooms;
    private Walkers walkers;

    // These are the same in every run, so a load finds them right.
    int house;
    int field;
    int woods;
    int door;
    int gate;

    @Override
    protected void initialize() {
        TileGrid muddy = TileGrid.parse(1, """
                ........
                ..33#...
                ..33#...
                ..33....
                ........
                """);
        house = rooms.create("house", OPEN);
        field = rooms.create("field", muddy, Layout.builder(8, 5).build());
        woods = rooms.create("woods", OPEN);
        door = walkers.door(house, new Vector2d(8, 2.5), field, new Vector2d(0, 2.5));
        gate = walkers.door(field, new Vector2d(8, 2.5), woods, new Vector2d(0, 2.5));
        simulation.sleeps(this);
    }

    @Override
    protected void processSystem() {}

    void lockTheHouse() {
        walkers.setRule(door, DoorRule.NONE.lockedTo(HOUSE_KEY).withDelay(30));
    }
}
