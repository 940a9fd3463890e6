package dev.offstage.kinematic.view;

import com.artemis.PooledComponent;
import dev.offstage.core.state.Derived;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.util.List;

/** What a fixture or a resource covers, in rooms with physics: for drawing, and for picking with the mouse. */
@Derived
public final class Collider extends PooledComponent {
    /** A fixture's corners in its room. Empty for a resource. */
    public List<Point> outline = List.of();

    /** False for a polyline. */
    public boolean closed;

    /** A tile's collision shapes, which are drawn in place of its outline. */
    public List<Collider> pieces = List.of();

    /** A resource's radius about its flight's position. 0 for a fixture. */
    public double radius;

    /** Makes it cover a shape, and returns it. */
    public Collider cover(Shape shape) {
        outline = shape.outline();
        closed = shape.kind() != Shape.Kind.POLYLINE;
        pieces = shape.pieces().isEmpty()
                ? List.of()
                : shape.solids().stream()
                        .map(piece -> new Collider().cover(piece))
                        .toList();
        return this;
    }

    /** What resources meet: its pieces, or else itself. */
    public List<Collider> solids() {
        return pieces.isEmpty() ? List.of(this) : pieces;
    }

    @Override
    protected void reset() {
        outline = List.of();
        closed = false;
        pieces = List.of();
        radius = 0;
    }
}
