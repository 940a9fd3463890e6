package dev.offstage.kinematic.view;

import com.artemis.Component;
import dev.offstage.core.state.Derived;
import dev.offstage.kinematic.component.Machine;

/** What a machine is seen to do, in real rooms. It follows from logical state, so it is right after a rewind too. */
@Derived
public final class Animation extends Component {
    public Machine.State clip = Machine.State.WAITING;

    /** From 0 to 1: the share of the ingredients gathered, of the work done, or of the batch launched. */
    public double progress;
}
