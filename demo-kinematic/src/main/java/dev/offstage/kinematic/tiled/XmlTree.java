package dev.offstage.kinematic.tiled;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxIOException;
import com.ctc.wstx.stax.WstxInputFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import java.io.ByteArrayInputStream;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** Turns Tiled's XML into the tree that its JSON formats have, so that one reader serves both. Values stay text. */
final class XmlTree {
    /** Leaves room for the elements around and inside the deepest group. */
    private static final int DEEPEST = Limits.NESTING + 16;

    private final XMLInputFactory factory = new WstxInputFactory();

    XmlTree() {
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false); // Or faults surface as unchecked exceptions.
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Limits.FILE_BYTES);
    }

    ObjectNode parse(byte[] bytes) {
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(new ByteArrayInputStream(bytes));
            while (!xml.isStartElement()) {
                if (xml.next() == XMLStreamConstants.DTD && !xml.getText().isBlank()) {
                    throw new BadInputException("the DOCTYPE declares entities, which Tiled never does; remove it");
                }
            }
            String kind = xml.getLocalName();
            ObjectNode root = element(xml, 0).put("type", kind);
            while (xml.hasNext()) {
                xml.next();
            }
            return root;
        } catch (XMLStreamException e) {
            String line =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNumber() + ": ";
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s)\\s+at \\[row,col.*", "");
            if (e instanceof WstxIOException) { // The bytes are in memory, so only decoding them can fail.
                throw new BadInputException(
                        "is not in the encoding that its first line declares; save it as UTF-8, with encoding=\"UTF-8\" there ("
                                + cause + ")",
                        e);
            }
            throw new BadInputException(line + "the XML is damaged or cut short: " + cause, e);
        }
    }

    private static ObjectNode element(XMLStreamReader xml, int depth) throws XMLStreamException {
        if (depth > DEEPEST) {
            throw new BadInputException("line " + xml.getLocation().getLineNumber()
                    + ": elements are nested deeper than the limit of " + Limits.NESTING);
        }
        ObjectNode node = withAttributes(xml, JsonNodeFactory.instance.objectNode());
        String name = xml.getLocalName();
        boolean isProperty = name.equals("property") || name.equals("item");
        boolean valueIsText = isProperty && !node.has("value");
        StringBuilder text = new StringBuilder();
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement() && xml.getLocalName().equals("data")) {
                tileData(xml, node);
            } else if (xml.isStartElement()) {
                attach(node, name, xml.getLocalName(), element(xml, depth + 1));
            } else if (valueIsText && xml.hasText() && xml.getEventType() != XMLStreamConstants.COMMENT) {
                text.append(xml.getText());
            }
        }
        return valueIsText ? node.set("value", value(node, text.toString())) : node;
    }

    /** Of a property without a value attribute: a list's items, a class's members, a default, or else its text. */
    private static JsonNode value(ObjectNode property, String text) {
        String type = property.path("type").asText();
        if (type.equals("list") || property.has("items")) {
            ArrayNode items = JsonNodeFactory.instance.arrayNode();
            property.path("items").forEach(item -> items.add(item.get("value")));
            return items;
        }
        if (type.equals("class") || property.has("properties")) {
            ObjectNode members = JsonNodeFactory.instance.objectNode();
            property.path("properties")
                    .forEach(member -> members.set(member.path("name").asText(), member.get("value")));
            return members;
        }
        return property.has("default") ? property.get("default") : JsonNodeFactory.instance.textNode(text);
    }

    private static void attach(ObjectNode parent, String parentName, String name, ObjectNode child) {
        boolean inTemplate = parentName.equals("template");
        switch (name) {
            case "objectgroup", "group", "layer" -> {
                if (parentName.equals("tile")) {
                    parent.set(name, child);
                } else {
                    list(parent, "layers").add(child);
                }
            }
            case "property" -> list(parent, "properties").add(child);
            case "properties" -> list(parent, "properties").addAll(list(child, "properties"));
            case "tile", "item", "objecttype" -> list(parent, name + "s").add(child);
            case "object", "tileset" -> {
                if (inTemplate) {
                    parent.set(name, child);
                } else {
                    list(parent, name + "s").add(child);
                }
            }
            case "ellipse", "point", "capsule" -> parent.put(name, true);
            case "polygon", "polyline" ->
                parent.set(name, points(child.path("points").asText()));
            case "tileoffset", "grid" -> parent.set(name, child);
            case "image" -> {
                parent.set("imagewidth", child.get("width"));
                parent.set("imageheight", child.get("height"));
            }
            default -> {}
        }
    }

    private static ArrayNode list(ObjectNode parent, String name) {
        return parent.get(name) instanceof ArrayNode list ? list : parent.putArray(name);
    }

    private static ArrayNode points(String text) {
        ArrayNode points = JsonNodeFactory.instance.arrayNode();
        // One piece past the limit is enough for the shape to be refused.
        for (String pair : text.strip().split("\\s+", Limits.POINTS_PER_SHAPE + 2)) {
            String[] xy = pair.split(",", 2);
            points.addObject().put("x", xy[0]).put("y", xy.length > 1 ? xy[1] : "");
        }
        return points;
    }

    private static ObjectNode withAttributes(XMLStreamReader xml, ObjectNode node) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            node.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        return node;
    }

    /** Gives a layer its encoding and its cells, as one text for the layer or for each of its chunks. */
    private static void tileData(XMLStreamReader xml, ObjectNode layer) throws XMLStreamException {
        withAttributes(xml, layer);
        ObjectNode holder = layer;
        StringBuilder cells = new StringBuilder();
        for (int open = 1; open > 0; ) {
            xml.next();
            if (xml.isStartElement()) {
                open++;
                if (xml.getLocalName().equals("chunk")) {
                    holder = withAttributes(xml, list(layer, "chunks").addObject());
                } else {
                    cells.append(Objects.requireNonNullElse(xml.getAttributeValue(null, "gid"), "0"))
                            .append(',');
                }
            } else if (xml.isEndElement()) {
                open--;
                if (!xml.getLocalName().equals("tile")) {
                    holder.put("data", cells.toString());
                    holder = layer;
                    cells.setLength(0);
                }
            } else if (xml.isCharacters() || xml.getEventType() == XMLStreamConstants.CDATA) {
                cells.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
    }
}
