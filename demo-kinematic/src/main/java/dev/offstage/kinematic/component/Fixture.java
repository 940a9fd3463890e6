package dev.offstage.kinematic.component;

import com.artemis.Component;
import dev.offstage.core.state.Immutable;
import dev.offstage.core.state.Marked;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Shape;
import java.util.List;

/** An object that stands in a room. The player's aim and recipe are kept apart, so that the map's can change under them. */
@Marked
public final class Fixture extends Component {
    static final ObjectPlan NOTHING = new ObjectPlan(0, Shape.rectangle(0, 0, 0, 0), new Part.Marker());

    /** As on the map or as the player built it, and then {@linkplain Altered altered}. */
    @Immutable
    public ObjectPlan drawn = NOTHING;

    @Immutable
    public Overrides overrides = Overrides.NONE;

    /** The stable ids of the portals that lead here and the doors that this opens. Some may have been removed. */
    @Immutable
    public List<Long> referrers = List.of();

    /** As it is now. */
    public ObjectPlan plan() {
        return drawn.part() instanceof Part.Machine machine && !overrides.equals(Overrides.NONE)
                ? drawn.with(overrides.applyTo(machine))
                : drawn;
    }
}
