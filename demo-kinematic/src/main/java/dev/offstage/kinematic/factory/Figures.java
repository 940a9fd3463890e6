package dev.offstage.kinematic.factory;

import dev.offstage.fidelity.ballistics.Shape;
import java.util.stream.DoubleStream;

/** Turns shapes as they were drawn into the figures that ballistics collides with. */
final class Figures {
    private Figures() {}

    static Shape of(dev.offstage.kinematic.plan.Shape drawn) {
        Shape upright = switch (drawn.kind()) {
            case RECTANGLE -> Shape.rectangle(drawn.x(), drawn.y(), drawn.width(), drawn.height());
            case ELLIPSE -> Shape.ellipse(drawn.x(), drawn.y(), drawn.width(), drawn.height());
            case POLYGON, POLYLINE -> {
                double[] points = drawn.points().stream()
                        .map(point -> point.plus(drawn.x(), drawn.y()))
                        .flatMapToDouble(point -> DoubleStream.of(point.x(), point.y()))
                        .toArray();
                yield drawn.hasArea() ? Shape.polygon(points) : Shape.polyline(points);
            }
        };
        return drawn.rotation() == 0 ? upright : upright.rotated(drawn.rotation(), drawn.x(), drawn.y());
    }
}
