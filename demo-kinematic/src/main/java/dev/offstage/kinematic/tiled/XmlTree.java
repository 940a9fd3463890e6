package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import java.io.StringReader;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Turns Tiled's XML into the tree that its JSON formats have, so that one reader serves both. Values stay text. */
final class XmlTree {
    /** Leaves room for the elements around and inside the deepest group. */
    private static final int DEEPEST = Limits.NESTING + 16;

    private XmlTree() {}

    static ObjectNode parse(String text) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        try {
            XMLStreamReader xml = factory.createXMLStreamReader(new StringReader(withoutDoctype(text)));
            while (!xml.isStartElement()) {
                xml.next();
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
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s).*Message: ", "");
            throw new BadInputException(line + "the XML is damaged or cut short: " + cause, e);
        }
    }

    /** The parser never fetches a DTD, but it fails in undeclared ways on a damaged one, so it is shown none. */
    private static String withoutDoctype(String text) {
        int start = text.indexOf("<!DOCTYPE");
        if (start < 0) {
            return text;
        }
        int end = text.indexOf('>', start);
        if (end < 0 || text.substring(start, end).contains("[") || text.indexOf("<!DOCTYPE", end) >= 0) {
            throw new BadInputException(
                    "the DOCTYPE is damaged or declares entities, which Tiled never does; remove it");
        }
        return text.substring(0, start) + text.substring(start, end).replaceAll("[^\n]", "") + text.substring(end + 1);
    }

    private static ObjectNode element(XMLStreamReader xml, int depth) throws XMLStreamException {
        if (depth > DEEPEST) {
            throw new BadInputException("line " + xml.getLocation().getLineNumber()
                    + ": elements are nested deeper than the limit of " + Limits.NESTING);
        }
        ObjectNode node = JsonNodeFactory.instance.objectNode();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            node.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        String name = xml.getLocalName();
        boolean valueIsText = name.equals("property") && !node.has("value");
        StringBuilder text = new StringBuilder();
        while (xml.next() != XMLStreamConstants.END_ELEMENT) {
            if (xml.isStartElement() && xml.getLocalName().equals("data")) {
                skip(xml);
            } else if (xml.isStartElement()) {
                attach(node, name, xml.getLocalName(), element(xml, depth + 1));
            } else if (valueIsText && xml.hasText() && xml.getEventType() != XMLStreamConstants.COMMENT) {
                text.append(xml.getText());
            }
        }
        return valueIsText ? node.put("value", text.toString()) : node;
    }

    private static void attach(ObjectNode parent, String parentName, String name, ObjectNode child) {
        boolean inTemplate = parentName.equals("template");
        switch (name) {
            case "objectgroup", "group" -> list(parent, "layers").add(child);
            case "property" -> list(parent, "properties").add(child);
            case "properties" -> list(parent, "properties").addAll(list(child, "properties"));
            case "tile" -> list(parent, "tiles").add(child);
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
            case "tileoffset" -> parent.set(name, child);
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

    private static void skip(XMLStreamReader xml) throws XMLStreamException {
        for (int open = 1; open > 0; ) {
            xml.next();
            open += xml.isStartElement() ? 1 : xml.isEndElement() ? -1 : 0;
        }
    }
}
