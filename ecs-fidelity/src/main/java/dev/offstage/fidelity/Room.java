package dev.offstage.fidelity;

import com.artemis.Component;
import com.artemis.annotations.Fluid;
import dev.offstage.core.state.Immutable;
import dev.offstage.core.state.Marked;

/** The component of a room's entity, for aspects. {@link Rooms} adds, reads and changes it. */
@Marked
@Fluid(exclude = true)
public final class Room extends Component {
    String name = "";

    /** The main motion's layout, or {@link Layouts}. */
    @Immutable
    Object layout = "";

    Wiring wiring = Wiring.EMPTY;
    boolean collisions;

    // Its place in the world. A room that has none has no width.
    double x;
    double y;
    double width;
    double height;

    /** For Artemis. Use {@link Rooms#create}. */
    public Room() {}
}
