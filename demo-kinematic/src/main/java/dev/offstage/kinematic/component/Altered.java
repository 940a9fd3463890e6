package dev.offstage.kinematic.component;

import com.artemis.Component;
import dev.offstage.core.state.Immutable;
import dev.offstage.core.state.Marked;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Settings;

/** On a map's object that the player has moved, turned or given other properties, so that an edited map undoes none of it. */
@Marked
public final class Altered extends Component {
    /** As the map has it. Where {@link Fixture#drawn} differs from this, that is the player's doing. */
    @Immutable
    public ObjectPlan onMap = Fixture.NOTHING;

    /** The object of an edited map, with the player's changes made to it again. */
    public ObjectPlan carryOver(ObjectPlan altered, ObjectPlan edited) {
        return new ObjectPlan(
                edited.id(),
                edited.name(),
                altered.shape().equals(onMap.shape()) ? edited.shape() : altered.shape(),
                Settings.merge(onMap.part(), altered.part(), edited.part()));
    }
}
