package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.Placing;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The tile that an object shows. It lends the object a class, properties, a size, an anchor and collision shapes.
 *
 * @param file that holds the tileset
 * @param gid with the bits that say how it is flipped
 */
record Tile(Path file, Node tileset, Node definition, long gid) {
    static final int ID_BITS = 0x0fff_ffff;
    static final long FLIPPED_ACROSS = 1L << 31;
    static final long FLIPPED_DOWN = 1L << 30;

    /** The tile that {@code object} refers to, among the tilesets that {@code file} lists; none for gid 0. */
    static Optional<Tile> of(Node object, List<Node> tilesets, Path file, TiledFiles files) {
        long flipped = (long) object.number("gid", 0);
        long gid = flipped & ID_BITS;
        if (gid == 0) {
            return Optional.empty();
        }
        Node entry = tilesets.stream()
                .filter(tileset -> tileset.whole("firstgid", 1) <= gid)
                .max(Comparator.comparingInt(tileset -> tileset.whole("firstgid", 1)))
                .orElseThrow(() -> new BadInputException("no tileset holds its tile, " + gid));
        Path home = entry.has("source") ? TiledFiles.beside(file, entry.text("source")) : file;
        Node tileset = entry.has("source") ? files.openShared(home, "tileset") : entry;
        return Optional.of(new Tile(
                home,
                tileset,
                files.tiles(tileset).getOrDefault(gid - entry.whole("firstgid", 1), Node.ABSENT),
                flipped));
    }

    /** The rectangle that the tile covers when its anchor is at {@code at}. A size of 0 means the tile's own. */
    Shape shape(Point at, double width, double height, double rotation) {
        double ownWidth = size("width");
        double ownHeight = size("height");
        double w = width > 0 ? width : ownWidth;
        double h = height > 0 ? height : ownHeight;
        Point offset = offset();
        Point anchor = anchor();
        Point corner = new Point(
                        offset.x() * w / Math.max(ownWidth, 1) - anchor.x() * w,
                        offset.y() * h / Math.max(ownHeight, 1) - anchor.y() * h)
                .rotated(rotation)
                .plus(at.x(), at.y());
        return Shape.rectangle(corner.x(), corner.y(), w, h).rotated(rotation);
    }

    /** The objects of Tiled's collision editor. */
    List<Node> collisionObjects() {
        return definition.child("objectgroup").list("objects");
    }

    /** One of those, stretched and flipped as the tile's picture is in {@code frame}, and relative to its corner. */
    Shape piece(Shape drawn, Shape frame) {
        double ownWidth = Math.max(size("width"), 1);
        double ownHeight = Math.max(size("height"), 1);
        double fillX = frame.width() / ownWidth;
        double fillY = frame.height() / ownHeight;
        boolean keepsAspect = tileset.text("fillmode").equals("preserve-aspect-fit");
        double scaleX = keepsAspect ? Math.min(fillX, fillY) : fillX;
        double scaleY = keepsAspect ? Math.min(fillX, fillY) : fillY;
        Point offset = offset();
        Shape flat =
                tileset.child("grid").text("orientation").equals("isometric") ? projected(drawn, ownHeight) : drawn;
        return scaled(
                        flat.moved(-ownWidth / 2, -ownHeight / 2),
                        (gid & FLIPPED_ACROSS) == 0 ? scaleX : -scaleX,
                        (gid & FLIPPED_DOWN) == 0 ? scaleY : -scaleY)
                .moved(
                        frame.width() / 2 + offset.x() * (scaleX - fillX),
                        frame.height() / 2 + offset.y() * (scaleY - fillY));
    }

    /** About the origin. It becomes a polygon where that skews it. */
    private static Shape scaled(Shape shape, double x, double y) {
        boolean keepsKind = Math.abs(x) == Math.abs(y) || (shape.rotation() == 0 && shape.kind() != Shape.Kind.CAPSULE);
        if (!keepsKind || !shape.points().isEmpty()) {
            return mapped(shape, point -> new Point(point.x() * x, point.y() * y));
        }
        double rotation = (x * y < 0 ? -shape.rotation() : shape.rotation()) + 0.0;
        Shape sized = new Shape(
                shape.kind(), 0, 0, shape.width() * Math.abs(x), shape.height() * Math.abs(y), rotation, List.of());
        return Placing.movedTo(
                sized, new Point(shape.centre().x() * x, shape.centre().y() * y));
    }

    /** An isometric tileset's shapes lie on a diamond at the foot of the picture, and are turned after that. */
    private Shape projected(Shape shape, double ownHeight) {
        double width = tileset.child("grid").number("width", 1);
        double height = Math.max(tileset.child("grid").number("height", 1), 1);
        UnaryOperator<Point> slant =
                point -> new Point((point.x() - point.y()) * width / height / 2, (point.x() + point.y()) / 2);
        Point corner = slant.apply(new Point(shape.x(), shape.y()));
        return mapped(shape.moved(-shape.x(), -shape.y()).rotated(-shape.rotation()), slant)
                .rotated(shape.rotation())
                .moved(corner.x() + width / 2, corner.y() + ownHeight - height);
    }

    private static Shape mapped(Shape shape, UnaryOperator<Point> map) {
        Shape.Kind kind = shape.kind() == Shape.Kind.POLYLINE ? Shape.Kind.POLYLINE : Shape.Kind.POLYGON;
        return new Shape(kind, 0, 0, 0, 0, 0, shape.outline().stream().map(map).toList());
    }

    /** How far the tileset moves its pictures. */
    Point offset() {
        Node offset = tileset.child("tileoffset");
        return new Point(offset.number("x", 0), offset.number("y", 0));
    }

    double size(String side) {
        return definition.number(side, definition.number("image" + side, tileset.number("tile" + side, 0)));
    }

    /** As a share of the width and height. */
    Point anchor() {
        String alignment = tileset.text("objectalignment");
        if (alignment.isEmpty() || alignment.equals("unspecified")) {
            return new Point(0, 1);
        }
        return new Point(
                alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? 1 : 0.5,
                alignment.startsWith("top") ? 0 : alignment.startsWith("bottom") ? 1 : 0.5);
    }
}
