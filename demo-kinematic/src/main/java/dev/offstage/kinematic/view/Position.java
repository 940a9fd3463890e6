package dev.offstage.kinematic.view;

import com.artemis.Component;
import dev.offstage.core.state.Derived;

/** A fixture's centre, in rooms with physics. A resource's position is asked of its flight. */
@Derived
public final class Position extends Component {
    public double x;
    public double y;
}
