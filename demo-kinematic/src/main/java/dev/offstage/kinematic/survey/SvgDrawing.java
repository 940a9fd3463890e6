package dev.offstage.kinematic.survey;

import dev.offstage.kinematic.component.Resource;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.OutputFile;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.view.Palette;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A picture of the rooms, their objects and the paths of their products. Users' text goes in as text only. */
public final class SvgDrawing {
    private static final int MARGIN = 24;
    private static final int WIDEST = 1920;
    private static final int TEXT = 0xdfe6f0;
    private static final Pattern NOT_XML = Pattern.compile("[\\p{Cntrl}\\p{Cs}\\uFFFE\\uFFFF]");

    private final XMLStreamWriter svg;

    private SvgDrawing(XMLStreamWriter svg) {
        this.svg = svg;
    }

    /** If that fails, an earlier file is left as it was. */
    public static void write(WorldPlan plan, Survey survey, Path file) {
        OutputFile.write(file, bytes -> {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
            try {
                XMLStreamWriter svg = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
                new SvgDrawing(svg).draw(plan, survey);
                svg.close();
            } catch (XMLStreamException e) {
                throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
            }
            out.flush();
        });
    }

    private void draw(WorldPlan plan, Survey survey) throws XMLStreamException {
        Box all = plan.rooms().stream()
                .map(RoomPlan::bounds)
                .reduce(Box::union)
                .orElseThrow()
                .grown(MARGIN);
        double scale = Math.min(1, WIDEST / all.width());
        svg.writeStartDocument("UTF-8", "1.0");
        open(
                "svg",
                "xmlns",
                "http://www.w3.org/2000/svg",
                "width",
                all.width() * scale,
                "height",
                all.height() * scale);
        attributes(
                "viewBox",
                number(all.x()) + " " + number(all.y()) + " " + number(all.width()) + " " + number(all.height()));
        attributes("font-family", "sans-serif", "stroke-linejoin", "round", "stroke-linecap", "round");
        box(all, "fill", "#0b0f16");
        for (RoomPlan room : plan.rooms()) {
            box(room.bounds(), "fill", colour(Palette.BACKGROUND), "stroke", "#2c3648", "stroke-width", 2);
        }
        for (Landing landing : survey.landings()) {
            path(landing);
        }
        for (RoomPlan room : plan.rooms()) {
            open(
                    "g",
                    "transform",
                    "translate(" + number(room.bounds().x()) + " "
                            + number(room.bounds().y()) + ")");
            for (ObjectPlan object : room.objects()) {
                object(object, survey.unfed().containsKey(new ObjectId(room.name(), object.id())));
            }
            text(room.name(), room.bounds().width() - 16, 34, 24, "end", Palette.IDLE);
            svg.writeEndElement();
        }
        svg.writeEndDocument();
    }

    private void path(Landing landing) throws XMLStreamException {
        String colour = colour(Palette.of(landing.resource()));
        boolean delivered = landing.fate() == Landing.Fate.DELIVERED;
        open(
                "g",
                "stroke",
                colour,
                "fill",
                "none",
                "stroke-width",
                delivered ? 2 : 1.2,
                "stroke-opacity",
                delivered ? 0.8 : 0.55);
        if (!delivered || landing.doorsOpen()) {
            attributes("stroke-dasharray", "5 6");
        }
        title(landing.resource() + " from " + landing.machine() + ", " + landing.ticks() + " ticks");
        for (List<Point> piece : landing.path()) {
            leaf("polyline", "points", points(piece));
        }
        List<Point> last = landing.path().get(landing.path().size() - 1);
        Point end = last.get(last.size() - 1);
        leaf("circle", "cx", end.x(), "cy", end.y(), "r", Resource.RADIUS, "stroke", "none", "fill", colour);
        svg.writeEndElement();
    }

    private void object(ObjectPlan object, boolean unfed) throws XMLStreamException {
        Part part = object.part();
        Shape shape = object.shape();
        Point centre = shape.centre();
        String colour = colour(Palette.of(part));
        for (Shape solid : shape.solids()) {
            figure(object, solid);
        }
        if (part instanceof Part.Fan fan) {
            Point ahead = Point.polar(fan.angle(), Math.copySign(18, fan.force()));
            List<Point> chevron = Stream.of(ahead.rotated(120), ahead, ahead.rotated(-120))
                    .map(p -> p.plus(centre.x(), centre.y()))
                    .toList();
            leaf("polyline", "points", points(chevron), "stroke", colour, "stroke-width", 3, "fill", "none");
        }
        double top = shape.bounds().y();
        if (part instanceof Part.Machine machine) {
            double size = Math.min(15, Math.max(6, shape.bounds().width() / 4.5));
            text(object.name(), centre.x(), top - size * 1.7, size, "middle", TEXT);
            text(
                    machine.recipe().toString().replace("->", "→"),
                    centre.x(),
                    top - size * 0.6,
                    size * 0.85,
                    "middle",
                    Palette.of(part));
            if (unfed) {
                text("unfed", centre.x(), centre.y() + size / 3, size, "middle", Palette.DOOR);
            }
        } else if (part instanceof Part.Portal portal) {
            text("to " + portal.target(), centre.x(), top - 8, 12, "middle", Palette.PORTAL);
        }
    }

    private void figure(ObjectPlan object, Shape shape) throws XMLStreamException {
        Part part = object.part();
        String colour = colour(Palette.of(part));
        boolean solid = part instanceof Part.Wall || part instanceof Part.Door;
        boolean line = shape.kind() == Shape.Kind.POLYLINE;
        open(
                line ? "polyline" : "polygon",
                "points",
                points(shape.outline()),
                "stroke",
                colour,
                "fill",
                line ? "none" : colour);
        attributes(
                "fill-opacity",
                solid ? 0.9 : part instanceof Part.Fan ? 0.08 : 0.25,
                "stroke-width",
                line ? 4 : part instanceof Part.Fan ? 0.6 : 2);
        title(part.className() + " " + object.id() + " " + object.name());
        svg.writeEndElement();
    }

    private void box(Box box, Object... style) throws XMLStreamException {
        leaf("rect", "x", box.x(), "y", box.y(), "width", box.width(), "height", box.height());
        attributes(style);
    }

    private void text(String text, double x, double y, double size, String anchor, int colour)
            throws XMLStreamException {
        open("text", "x", x, "y", y, "font-size", size, "text-anchor", anchor, "fill", colour(colour));
        closeWith(text);
    }

    private void title(String text) throws XMLStreamException {
        open("title");
        closeWith(text);
    }

    private void closeWith(String text) throws XMLStreamException {
        svg.writeCharacters(NOT_XML.matcher(text).replaceAll("?"));
        svg.writeEndElement();
    }

    private void open(String element, Object... attributes) throws XMLStreamException {
        svg.writeCharacters("\n");
        svg.writeStartElement(element);
        attributes(attributes);
    }

    private void leaf(String element, Object... attributes) throws XMLStreamException {
        svg.writeCharacters("\n");
        svg.writeEmptyElement(element);
        attributes(attributes);
    }

    private void attributes(Object... namesAndValues) throws XMLStreamException {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            svg.writeAttribute(
                    (String) namesAndValues[i], value instanceof Double real ? number(real) : value.toString());
        }
    }

    private static String points(List<Point> points) {
        return points.stream()
                .map(point -> number(point.x()) + "," + number(point.y()))
                .collect(Collectors.joining(" "));
    }

    private static String number(double value) {
        return Numbers.format(Math.rint(value * 100) / 100);
    }

    private static String colour(int rgb) {
        return "#" + HexFormat.of().toHexDigits(rgb, 6);
    }
}
