package dev.offstage.kinematic.plan;

import java.util.List;

/** The shapes that a player makes. Maps place and turn a shape by its corner, and a player does so by its centre. */
public final class Placing {
    private Placing() {}

    /** An upright rectangle, from any two opposite corners. */
    public static Shape between(Point corner, Point opposite) {
        Box box = Box.around(List.of(corner, opposite));
        return Shape.rectangle(box.x(), box.y(), box.width(), box.height());
    }

    public static Shape along(Point from, Point to) {
        return Shape.line(from.x(), from.y(), to.x(), to.y());
    }

    public static Shape movedTo(Shape shape, Point centre) {
        Point old = shape.centre();
        return shape.moved(centre.x() - old.x(), centre.y() - old.y());
    }

    /** Turned clockwise about its centre. */
    public static Shape turned(Shape shape, double degrees) {
        return movedTo(shape.rotated(degrees % 360), shape.centre());
    }
}
