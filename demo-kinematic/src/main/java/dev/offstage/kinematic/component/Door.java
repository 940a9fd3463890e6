package dev.offstage.kinematic.component;

import com.artemis.Component;
import dev.offstage.core.state.Marked;

/** Whether a door is out of the way on the coming tick. */
@Marked
public final class Door extends Component {
    public boolean open;
}
