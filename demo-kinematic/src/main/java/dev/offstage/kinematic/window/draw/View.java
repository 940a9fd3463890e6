package dev.offstage.kinematic.window.draw;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;

/** Coordinates inside others: their origin lies at ({@code left}, {@code top}), and their unit is {@code zoom} long. */
public record View(double left, double top, double zoom) {
    /** The view that shows all of {@code content}, as large as possible, in the middle of {@code frame}. */
    public static View fitting(Box content, Box frame) {
        return centring(
                content.centre(), frame, Math.min(frame.width() / content.width(), frame.height() / content.height()));
    }

    /** The view that has {@code centre} in the middle of {@code frame}. */
    public static View centring(Point centre, Box frame, double zoom) {
        return new View(frame.centre().x() - centre.x() * zoom, frame.centre().y() - centre.y() * zoom, zoom);
    }

    public double x(double inner) {
        return left + inner * zoom;
    }

    public double y(double inner) {
        return top + inner * zoom;
    }

    public Point outer(Point inner) {
        return new Point(x(inner.x()), y(inner.y()));
    }

    public Box outer(Box inner) {
        return new Box(x(inner.x()), y(inner.y()), inner.width() * zoom, inner.height() * zoom);
    }

    public Box inner(Box outer) {
        return new Box(
                (outer.x() - left) / zoom, (outer.y() - top) / zoom, outer.width() / zoom, outer.height() / zoom);
    }

    public Point inner(Point outer) {
        return new Point((outer.x() - left) / zoom, (outer.y() - top) / zoom);
    }
}
