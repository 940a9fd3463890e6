package dev.offstage.kinematic.component;

import com.artemis.Component;
import dev.offstage.core.state.Marked;

/** Where a machine is in its cycle. When the next step is due is in its alarm. */
@Marked
public final class Machine extends Component {
    public enum State {
        WAITING,
        WORKING,
        LAUNCHING
    }

    public State state = State.WAITING;

    /** How long the work on one batch takes. */
    public int ticks;

    public boolean opensDoors;
}
