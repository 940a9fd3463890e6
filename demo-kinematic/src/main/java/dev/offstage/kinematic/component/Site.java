package dev.offstage.kinematic.component;

import com.artemis.Component;
import dev.offstage.core.state.Immutable;
import dev.offstage.core.state.Marked;
import dev.offstage.fidelity.ballistics.Layout;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.RoomPlan;
import java.util.List;

/** On a room's entity: its map's settings, and what stands in it. */
@Marked
public final class Site extends Component {
    private static final Layout EMPTY = Layout.builder(1, 1).build();

    /** The room as drawn, less its objects. */
    @Immutable
    public RoomPlan drawn = new RoomPlan("", new Box(0, 0, 1, 1), List.of());

    /** The stable ids of its fixtures: the map's by id, then the player's by age. */
    @Immutable
    public List<Long> fixtures = List.of();

    /** Those of them that are doors. */
    @Immutable
    public List<Long> doors = List.of();

    /** The ids of the map's objects that the player removed, which stay away when the map is read again. */
    @Immutable
    public List<Integer> removed = List.of();

    /** The id of the last object that the player built here. It counts down. */
    public int lastBuilt;

    /** The layout with every door open. */
    @Immutable
    public Layout withoutDoors = EMPTY;

    /** How many of the layout's sensor slots are bound. */
    public int slots;
}
