package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.OutputFile;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a plan as files that Tiled opens, and that read back as an equal plan. */
public final class TiledWriter {
    private static final int TILE = 32;

    private final XMLStreamWriter xml;
    private int depth;

    private TiledWriter(XMLStreamWriter xml) {
        this.xml = xml;
    }

    /** Writes a {@code .world} file, and a {@code .tmx} beside it for each room. Room sizes must be whole pixels, and no shape may have pieces. */
    public static void write(WorldPlan plan, Path worldFile) {
        ObjectNode world = JsonNodeFactory.instance.objectNode();
        ArrayNode maps = world.putArray("maps");
        for (RoomPlan room : plan.rooms()) {
            Path file = mapFile(worldFile, room);
            save(file, map(room));
            maps.addObject()
                    .put("fileName", TiledFiles.nameOf(file))
                    .put("x", (long) room.bounds().x())
                    .put("y", (long) room.bounds().y())
                    .put("width", (long) room.bounds().width())
                    .put("height", (long) room.bounds().height());
        }
        save(
                worldFile,
                world.put("onlyShowAdjacentMaps", plan.rooms().size() > 100)
                        .put("type", "world")
                        .toPrettyString());
    }

    /** Where {@link #write} puts a room. */
    public static Path mapFile(Path worldFile, RoomPlan room) {
        return worldFile.resolveSibling(room.name() + ".tmx");
    }

    private static void save(Path file, String text) {
        OutputFile.write(file, out -> out.write((text + "\n").getBytes(StandardCharsets.UTF_8)));
    }

    private static String map(RoomPlan room) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            new TiledWriter(xml).room(room);
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text.toString();
    }

    private void room(RoomPlan room) throws XMLStreamException {
        int width = (int) room.bounds().width();
        int height = (int) room.bounds().height();
        int tile = width % TILE == 0 && height % TILE == 0 ? TILE : 1;
        int lastId = room.objects().stream().mapToInt(ObjectPlan::id).max().orElse(0);
        open("map");
        attributes("version", "1.10", "orientation", "orthogonal", "renderorder", "right-down");
        attributes("width", width / tile, "height", height / tile, "tilewidth", tile, "tileheight", tile);
        attributes("infinite", 0, "nextlayerid", 2, "nextobjectid", lastId + 1);
        properties(Map.of("gravity", room.gravity(), "collisions", room.collisions()));
        open("objectgroup");
        attributes("id", 1, "name", "factory");
        for (ObjectPlan object : room.objects()) {
            object(object);
        }
        close();
        close();
    }

    private void object(ObjectPlan object) throws XMLStreamException {
        Shape shape = object.shape();
        if (!shape.pieces().isEmpty()) {
            throw new IllegalArgumentException("Object " + object.id() + " has pieces, which only a tile can hold");
        }
        open("object");
        attributes(
                "id",
                object.id(),
                "name",
                object.name(),
                "type",
                object.part().className(),
                "x",
                shape.x(),
                "y",
                shape.y());
        attributes("width", shape.width(), "height", shape.height(), "rotation", shape.rotation());
        properties(propertiesOf(object.part()));
        if (shape.kind() != Shape.Kind.RECTANGLE) {
            leaf(shape.kind().name().toLowerCase(Locale.ROOT));
        }
        if (!shape.points().isEmpty()) {
            attributes(
                    "points",
                    shape.points().stream()
                            .map(point -> Numbers.format(point.x()) + "," + Numbers.format(point.y()))
                            .collect(Collectors.joining(" ")));
        }
        close();
    }

    private static Map<String, Object> propertiesOf(Part part) {
        if (part instanceof Part.Machine m) {
            return Map.of(
                    "recipe",
                    m.recipe().isNone() ? "" : m.recipe(),
                    "ticks",
                    m.ticks(),
                    "angle",
                    m.angle(),
                    "speed",
                    m.speed(),
                    "gap",
                    m.gap(),
                    "capacity",
                    m.capacity(),
                    "spread",
                    m.spread(),
                    "variants",
                    m.variants());
        } else if (part instanceof Part.Mirror mirror) {
            return Map.of("restitution", mirror.restitution());
        } else if (part instanceof Part.Fan fan) {
            return Map.of("force", fan.force(), "angle", fan.angle(), "period", fan.period(), "on", fan.on());
        } else if (part instanceof Part.Portal portal) {
            return Map.of("target", portal.target(), "turn", portal.turn());
        } else if (part instanceof Part.Door door && door.opener() != null) {
            return Map.of("opener", door.opener());
        }
        return Map.of();
    }

    private void properties(Map<String, Object> properties) throws XMLStreamException {
        if (properties.isEmpty()) {
            return;
        }
        open("properties");
        for (Map.Entry<String, Object> property : new TreeMap<>(properties).entrySet()) {
            Object value = property.getValue();
            String type = value instanceof Integer
                    ? "int"
                    : value instanceof Double ? "float" : value instanceof Boolean ? "bool" : "string";
            leaf("property");
            attributes("name", property.getKey(), "type", type, "value", value);
        }
        close();
    }

    private void attributes(Object... namesAndValues) throws XMLStreamException {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            xml.writeAttribute(
                    (String) namesAndValues[i],
                    value instanceof Double number ? Numbers.format(number) : value.toString());
        }
    }

    private void open(String element) throws XMLStreamException {
        xml.writeCharacters("\n" + " ".repeat(depth++));
        xml.writeStartElement(element);
    }

    private void leaf(String element) throws XMLStreamException {
        xml.writeCharacters("\n" + " ".repeat(depth));
        xml.writeEmptyElement(element);
    }

    private void close() throws XMLStreamException {
        xml.writeCharacters("\n" + " ".repeat(--depth));
        xml.writeEndElement();
    }
}
