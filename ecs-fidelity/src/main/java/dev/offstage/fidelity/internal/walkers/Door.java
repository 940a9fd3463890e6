package dev.offstage.fidelity.internal.walkers;

import com.artemis.Component;
import com.artemis.annotations.Fluid;
import dev.offstage.core.state.Marked;

/** The component of a door's entity. It names its rooms by stable id. Its name and fields are in saves and digests. */
@Marked
@Fluid(exclude = true)
public final class Door extends Component {
    long room;
    double x;
    double y;
    long toRoom;
    double toX;
    double toY;
    boolean open;

    /** For Artemis. */
    public Door() {}
}
