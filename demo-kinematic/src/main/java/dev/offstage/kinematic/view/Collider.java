package dev.offstage.kinematic.view;

import com.artemis.PooledComponent;
import dev.offstage.core.state.Derived;
import dev.offstage.kinematic.plan.Point;
import java.util.List;

/** What a fixture or a resource covers, in rooms with physics: for drawing, and for picking with the mouse. */
@Derived
public final class Collider extends PooledComponent {
    /** A fixture's corners in its room. Empty for a resource. */
    public List<Point> outline = List.of();

    /** False for a polyline. */
    public boolean closed;

    /** A resource's radius about its flight's position. 0 for a fixture. */
    public double radius;

    @Override
    protected void reset() {
        outline = List.of();
        closed = false;
        radius = 0;
    }
}
