package dev.offstage.fidelity.internal.walkers;

import com.artemis.Component;
import com.artemis.annotations.Fluid;
import dev.offstage.core.state.Marked;

/** The component of a walker that was sent to within a distance of a point, which a new way has to aim at again. Its name and fields are in saves and digests. */
@Marked
@Fluid(exclude = true)
public final class NearGoal extends Component {
    double x;
    double y;
    double within;

    /** For Artemis. */
    public NearGoal() {}
}
