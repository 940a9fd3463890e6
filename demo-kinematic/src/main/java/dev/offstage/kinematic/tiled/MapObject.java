package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An object with everything it inherits. What it says itself wins over its template, that over its tile, and that
 * over its class's defaults.
 *
 * @param sources the object, then its template, then that one's
 * @param offset the sum of its layers' offsets
 */
record MapObject(int id, List<Node> sources, Optional<Tile> tile, Point offset) {
    private static final List<String> SHAPES = List.of("ellipse", "polygon", "polyline", "point", "capsule");

    static MapObject resolve(int id, Node object, Point offset, List<Node> mapTilesets, Path map, TiledFiles files) {
        List<Node> sources = new ArrayList<>(List.of(object));
        Optional<Tile> tile = Tile.of(object, mapTilesets, map, files);
        Set<Path> seen = new HashSet<>();
        Path file = map;
        Node source = object;
        while (!source.text("template").isEmpty()) {
            file = TiledFiles.beside(file, source.text("template"));
            if (!seen.add(file)) {
                throw new BadInputException("template " + file + " includes itself");
            }
            Numbers.require("the nesting of templates", seen.size(), 0, Limits.NESTING);
            Node template = files.openShared(file, "template");
            if (!template.json().path("object").isObject()) {
                throw new BadInputException("template " + file + " holds no object");
            }
            source = template.child("object");
            sources.add(source);
            if (tile.isEmpty()) {
                tile = Tile.of(
                        source, template.has("tileset") ? List.of(template.child("tileset")) : List.of(), file, files);
            }
        }
        return new MapObject(id, sources, tile, offset);
    }

    /** How a message names an object. */
    static String place(int id, String name) {
        return "object " + id + (name.isEmpty() ? "" : " " + Words.quote(name));
    }

    String place() {
        return place(id, name());
    }

    String name() {
        return sources.stream()
                .map(source -> Words.tidy(source.text("name")))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
    }

    String className() {
        return Stream.concat(sources.stream(), tile.map(Tile::definition).stream())
                .map(Node::className)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** The uses, as a project names them, for which its class has defaults to give. */
    Set<String> classUses() {
        boolean classIsTiles =
                sources.stream().allMatch(source -> source.className().isEmpty());
        return classIsTiles ? Set.of("object", "tile") : Set.of("object");
    }

    Properties properties(List<Node> classDefaults) {
        Properties properties = new Properties().add(classDefaults);
        tile.ifPresent(shown -> properties.add(shown.definition()));
        for (int i = sources.size() - 1; i >= 0; i--) {
            properties.add(sources.get(i));
        }
        return properties;
    }

    Shape shape() {
        Point at = offset.plus(number("x"), number("y"));
        double rotation = number("rotation");
        // As in Tiled, an instance whose size is empty has its template's.
        Node sized = sources.stream()
                .filter(source -> source.number("width", 0) > 0 && source.number("height", 0) > 0)
                .findFirst()
                .orElse(sources.get(sources.size() - 1));
        double width = sized.number("width", 0);
        double height = sized.number("height", 0);
        if (tile.isPresent()) {
            return tile.get().shape(at, width, height, rotation);
        }
        Node drawn = sources.stream()
                .filter(source -> SHAPES.stream().anyMatch(source::has))
                .findFirst()
                .orElse(Node.ABSENT);
        if (drawn.has("polygon") || drawn.has("polyline")) {
            boolean closed = drawn.has("polygon");
            List<Node> corners = drawn.list(closed ? "polygon" : "polyline");
            Numbers.require("the number of points", corners.size(), 2, Limits.POINTS_PER_SHAPE);
            List<Point> points = corners.stream()
                    .map(point -> new Point(point.number("x", 0), point.number("y", 0)))
                    .toList();
            return new Shape(closed ? Shape.Kind.POLYGON : Shape.Kind.POLYLINE, at.x(), at.y(), 0, 0, rotation, points);
        }
        if (drawn.flag("point")) {
            return Shape.rectangle(at.x(), at.y(), 0, 0);
        }
        Shape.Kind kind = drawn.flag("ellipse") ? Shape.Kind.ELLIPSE : Shape.Kind.RECTANGLE;
        if (drawn.flag("capsule") && width > 0 && height > 0) {
            kind = width == height ? Shape.Kind.ELLIPSE : Shape.Kind.CAPSULE;
        }
        return new Shape(kind, at.x(), at.y(), width, height, rotation, List.of());
    }

    /** Its shape with its tile's collision shapes: those that are no points, or only those with an inside. */
    Shape shapeWithPieces(boolean needsArea, TiledFiles files) {
        Shape frame = shape();
        if (tile.isEmpty()) {
            return frame;
        }
        List<Shape> pieces = new ArrayList<>();
        int points = 0;
        for (Node object : tile.get().collisionObjects()) {
            Shape drawn = BadInputException.within(
                    "its tile's collision shape " + object.text("id"),
                    () -> resolve(
                                    0,
                                    object,
                                    new Point(0, 0),
                                    List.of(),
                                    tile.get().file(),
                                    files)
                            .shape());
            boolean isPoint = drawn.points().isEmpty() && drawn.width() == 0 && drawn.height() == 0;
            if (needsArea ? drawn.hasArea() : !isPoint) {
                points += Math.max(drawn.points().size(), 4);
                Numbers.require(
                        "the number of points in its tile's collision shapes", points, 0, Limits.POINTS_PER_SHAPE);
                pieces.add(tile.get().piece(drawn, frame));
            }
        }
        boolean fillsFrame =
                pieces.contains(Shape.rectangle(0, 0, frame.width(), frame.height())) && pieces.size() == 1;
        return fillsFrame ? frame : frame.withPieces(pieces);
    }

    private double number(String field) {
        return sources.stream()
                .filter(source -> source.has(field))
                .findFirst()
                .map(source -> source.number(field, 0))
                .orElse(0.0);
    }
}
