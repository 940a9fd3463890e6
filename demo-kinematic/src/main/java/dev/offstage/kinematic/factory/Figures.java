package dev.offstage.kinematic.factory;

import dev.offstage.fidelity.ballistics.Shape;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Turns shapes as they were drawn into the figures that ballistics collides with. */
final class Figures {
    private Figures() {}

    /** For what resources hit. A capsule's ends are true circles, so that they bounce as they should. */
    static List<Shape> obstacles(dev.offstage.kinematic.plan.Shape drawn) {
        List<Shape> figures = new ArrayList<>();
        for (var solid : drawn.solids()) {
            if (solid.kind() == Kind.CAPSULE) {
                solid.capsuleParts().forEach(part -> figures.add(of(part)));
            } else {
                figures.add(of(solid));
            }
        }
        return figures;
    }

    /** For what resources enter. A capsule is one figure, so that it acts once. */
    static List<Shape> regions(dev.offstage.kinematic.plan.Shape drawn) {
        List<Shape> figures = new ArrayList<>();
        drawn.solids().forEach(solid -> figures.add(of(solid)));
        return figures;
    }

    private static Shape of(dev.offstage.kinematic.plan.Shape drawn) {
        Shape upright = switch (drawn.kind()) {
            case RECTANGLE -> Shape.rectangle(drawn.x(), drawn.y(), drawn.width(), drawn.height());
            case ELLIPSE -> Shape.ellipse(drawn.x(), drawn.y(), drawn.width(), drawn.height());
            case CAPSULE -> Shape.polygon(coordinates(drawn.rotated(-drawn.rotation()).outline().stream()));
            case POLYGON, POLYLINE -> {
                double[] points = coordinates(drawn.points().stream().map(point -> point.plus(drawn.x(), drawn.y())));
                yield drawn.hasArea() ? Shape.polygon(points) : Shape.polyline(points);
            }
        };
        return drawn.rotation() == 0 ? upright : upright.rotated(drawn.rotation(), drawn.x(), drawn.y());
    }

    private static double[] coordinates(Stream<Point> points) {
        return points.flatMapToDouble(point -> DoubleStream.of(point.x(), point.y()))
                .toArray();
    }
}
