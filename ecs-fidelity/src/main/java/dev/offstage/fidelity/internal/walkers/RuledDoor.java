package dev.offstage.fidelity.internal.walkers;

import com.artemis.Component;
import com.artemis.annotations.Fluid;
import dev.offstage.core.state.Marked;
import dev.offstage.fidelity.walking.DoorRule;

/** The component of a door that has a rule. Its name and fields are in saves and digests. */
@Marked
@Fluid(exclude = true)
public final class RuledDoor extends Component {
    DoorRule rule = DoorRule.NONE;

    /** For Artemis. */
    public RuledDoor() {}
}
