package dev.offstage.kinematic.plan;

import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An object's geometry in its room, as Tiled gives it: turned by {@code rotation} about ({@code x}, {@code y}).
 * Rectangles, ellipses and capsules have a size; polygons and polylines have {@code points}, relative to that corner.
 *
 * @param pieces a tile's collision shapes, relative to that corner too. If there are any, resources meet only them.
 */
public record Shape(
        Kind kind,
        double x,
        double y,
        double width,
        double height,
        double rotation,
        List<Point> points,
        List<Shape> pieces) {
    private static final int ELLIPSE_SIDES = 48;

    /** The corners of an ellipse whose size is 1 by 1. */
    private static final List<Point> UNIT_ELLIPSE = IntStream.range(0, ELLIPSE_SIDES)
            .mapToObj(side -> Point.polar(360.0 * side / ELLIPSE_SIDES, 0.5).plus(0.5, 0.5))
            .toList();

    public enum Kind {
        RECTANGLE,
        ELLIPSE,
        POLYGON,
        POLYLINE,
        /** A rectangle whose shorter sides are half circles. */
        CAPSULE
    }

    public Shape {
        Numbers.requireWithin("x", x, Limits.COORDINATE);
        Numbers.requireWithin("y", y, Limits.COORDINATE);
        Numbers.require("width", width, 0, Limits.COORDINATE);
        Numbers.require("height", height, 0, Limits.COORDINATE);
        Numbers.requireWithin("rotation", rotation, Limits.MAGNITUDE);
        if (kind == Kind.POLYGON || kind == Kind.POLYLINE) {
            Numbers.require("the number of points", points.size(), 2, Limits.POINTS_PER_SHAPE);
        }
        for (Point point : points) {
            Numbers.requireWithin("a point's x", point.x(), Limits.COORDINATE);
            Numbers.requireWithin("a point's y", point.y(), Limits.COORDINATE);
        }
        points = List.copyOf(points);
        pieces = List.copyOf(pieces);
    }

    public Shape(Kind kind, double x, double y, double width, double height, double rotation, List<Point> points) {
        this(kind, x, y, width, height, rotation, points, List.of());
    }

    public static Shape rectangle(double x, double y, double width, double height) {
        return new Shape(Kind.RECTANGLE, x, y, width, height, 0, List.of());
    }

    /** A square of side {@code size} with its centre at ({@code x}, {@code y}). */
    public static Shape square(double x, double y, double size) {
        return rectangle(x - size / 2, y - size / 2, size, size);
    }

    public static Shape ellipse(double x, double y, double width, double height) {
        return new Shape(Kind.ELLIPSE, x, y, width, height, 0, List.of());
    }

    public static Shape line(double x1, double y1, double x2, double y2) {
        return new Shape(Kind.POLYLINE, x1, y1, 0, 0, 0, List.of(new Point(0, 0), new Point(x2 - x1, y2 - y1)));
    }

    public static Shape polygon(double x, double y, List<Point> points) {
        return new Shape(Kind.POLYGON, x, y, 0, 0, 0, points);
    }

    public Shape rotated(double degrees) {
        return new Shape(kind, x, y, width, height, rotation + degrees, points, pieces);
    }

    public Shape moved(double dx, double dy) {
        return new Shape(kind, x + dx, y + dy, width, height, rotation, points, pieces);
    }

    public Shape withPieces(List<Shape> pieces) {
        return new Shape(kind, x, y, width, height, rotation, points, pieces);
    }

    /** What resources meet, in the room: its pieces, or else the shape itself. */
    public List<Shape> solids() {
        return pieces.isEmpty()
                ? List.of(this)
                : pieces.stream().map(this::inRoom).toList();
    }

    /** A capsule as a rectangle and two circles, in the room. */
    public List<Shape> capsuleParts() {
        double across = Math.min(width, height);
        Shape middle = width > height
                ? rectangle(across / 2, 0, width - across, height)
                : rectangle(0, across / 2, width, height - across);
        return Stream.of(
                        middle, ellipse(0, 0, across, across), ellipse(width - across, height - across, across, across))
                .map(this::inRoom)
                .toList();
    }

    /** Whether anything can be inside it. */
    public boolean hasArea() {
        return kind == Kind.POLYGON ? points.size() > 2 : kind != Kind.POLYLINE && width > 0 && height > 0;
    }

    /** The middle of the unrotated shape's bounds, in the room. */
    public Point centre() {
        return inRoom(
                points.isEmpty()
                        ? new Point(width / 2, height / 2)
                        : Box.around(points).centre());
    }

    /** The corners in the room, in order. Curves are approximated. */
    public List<Point> outline() {
        List<Point> local = switch (kind) {
            case RECTANGLE ->
                List.of(new Point(0, 0), new Point(width, 0), new Point(width, height), new Point(0, height));
            case ELLIPSE -> ellipseOutline();
            case CAPSULE -> capsuleOutline();
            case POLYGON, POLYLINE -> points;
        };
        Point[] corners = new Point[local.size()];
        Arrays.setAll(corners, i -> inRoom(local.get(i)));
        return List.of(corners);
    }

    public Box bounds() {
        boolean fillsItsSize = points.isEmpty() && rotation == 0;
        return Box.around(fillsItsSize ? List.of(new Point(x, y), new Point(x + width, y + height)) : outline());
    }

    private List<Point> ellipseOutline() {
        List<Point> corners = new ArrayList<>(ELLIPSE_SIDES);
        UNIT_ELLIPSE.forEach(unit -> corners.add(new Point(unit.x() * width, unit.y() * height)));
        return corners;
    }

    /** Clockwise from the right, a quarter of a circle at each corner. */
    private List<Point> capsuleOutline() {
        double radius = Math.min(width, height) / 2;
        List<Point> corners = new ArrayList<>();
        for (int quarter = 0; quarter < 4; quarter++) {
            double centreX = quarter == 0 || quarter == 3 ? width - radius : radius;
            double centreY = quarter < 2 ? height - radius : radius;
            for (int side = 0; side <= ELLIPSE_SIDES / 4; side++) {
                corners.add(Point.polar(90.0 * quarter + 360.0 * side / ELLIPSE_SIDES, radius)
                        .plus(centreX, centreY));
            }
        }
        return corners.stream().distinct().toList();
    }

    private Shape inRoom(Shape local) {
        Point corner = inRoom(new Point(local.x, local.y));
        return new Shape(
                local.kind, corner.x(), corner.y(), local.width, local.height, local.rotation + rotation, local.points);
    }

    private Point inRoom(Point local) {
        return local.rotated(rotation).plus(x, y);
    }
}
