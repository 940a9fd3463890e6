package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The tile that an object shows. It lends the object a class, properties, a size and an anchor. */
record Tile(Node tileset, Node definition) {
    /** The top four bits of a gid say how the tile is flipped. */
    private static final long ID_BITS = 0x0fff_ffff;

    /** The tile that {@code object} refers to, among the tilesets that {@code file} lists; none for gid 0. */
    static Optional<Tile> of(Node object, List<Node> tilesets, Path file, TiledFiles files) {
        long gid = (long) object.number("gid", 0) & ID_BITS;
        if (gid == 0) {
            return Optional.empty();
        }
        Node entry = tilesets.stream()
                .filter(tileset -> tileset.whole("firstgid", 1) <= gid)
                .max(Comparator.comparingInt(tileset -> tileset.whole("firstgid", 1)))
                .orElseThrow(() -> new BadInputException("no tileset holds its tile, " + gid));
        Node tileset = entry.has("source")
                ? files.openShared(TiledFiles.beside(file, entry.text("source")), "tileset")
                : entry;
        long id = gid - entry.whole("firstgid", 1);
        if (tileset.json().path("tiles").isObject()) { // As Tiled wrote them before 1.2.
            return Optional.of(new Tile(tileset, tileset.child("tiles").child(Long.toString(id))));
        }
        Node definition = tileset.list("tiles").stream()
                .filter(tile -> tile.whole("id", -1) == id)
                .findFirst()
                .orElse(Node.ABSENT);
        return Optional.of(new Tile(tileset, definition));
    }

    /** The rectangle that the tile covers when its anchor is at {@code at}. A size of 0 means the tile's own. */
    Shape shape(Point at, double width, double height, double rotation) {
        double ownWidth = size("width");
        double ownHeight = size("height");
        double w = width > 0 ? width : ownWidth;
        double h = height > 0 ? height : ownHeight;
        Node offset = tileset.child("tileoffset");
        Point anchor = anchor();
        Point corner = new Point(
                        offset.number("x", 0) * w / Math.max(ownWidth, 1) - anchor.x() * w,
                        offset.number("y", 0) * h / Math.max(ownHeight, 1) - anchor.y() * h)
                .rotated(rotation)
                .plus(at.x(), at.y());
        return Shape.rectangle(corner.x(), corner.y(), w, h).rotated(rotation);
    }

    private double size(String side) {
        return definition.number(side, definition.number("image" + side, tileset.number("tile" + side, 0)));
    }

    /** As a share of the width and height. */
    private Point anchor() {
        String alignment = tileset.text("objectalignment");
        if (alignment.isEmpty() || alignment.equals("unspecified")) {
            return new Point(0, 1);
        }
        return new Point(
                alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? 1 : 0.5,
                alignment.startsWith("top") ? 0 : alignment.startsWith("bottom") ? 1 : 0.5);
    }
}
