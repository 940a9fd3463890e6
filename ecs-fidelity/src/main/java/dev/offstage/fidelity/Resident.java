package dev.offstage.fidelity;

import com.artemis.Component;
import com.artemis.annotations.EntityId;
import com.artemis.annotations.Fluid;
import dev.offstage.core.state.Marked;

/** The component of an entity that is in a room and not flying, for aspects. {@link Rooms#join} adds it. */
@Marked
@Fluid(exclude = true)
public final class Resident extends Component {
    @EntityId
    int room = -1;

    /** For Artemis. Use {@link Rooms#join}. */
    public Resident() {}

    /** The entity of its room. */
    public int room() {
        return room;
    }
}
