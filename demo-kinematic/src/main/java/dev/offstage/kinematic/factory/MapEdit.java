package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Edit;
import dev.offstage.core.state.Immutable;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.RoomPlan;
import java.util.List;

/**
 * What brings a world into line with its maps, as a command of Offstage's input. It holds all that differs, so a replay
 * needs no map. A new game is the same thing, done to an empty world.
 *
 * @param gone the names of the rooms to demolish
 * @param order the names of all the other rooms, as the maps list them
 * @param machines how many the maps have in all
 */
@Immutable
record MapEdit(List<String> gone, List<RoomEdit> rooms, List<String> order, long machines) implements Edit {
    /**
     * What differs in one room, which may be new. An object that changes its class is gone, and added.
     *
     * @param settings the room as drawn, less its objects
     */
    record RoomEdit(RoomPlan settings, List<Integer> gone, List<ObjectPlan> changed, List<ObjectPlan> added) {}

    @Override
    public void apply(World world) {
        new MapFollower(world, new Fixtures(world)).follow(this);
    }

    @Override
    public String toString() {
        return "map reloaded";
    }
}
