package dev.offstage.benchmarks.report;

import java.io.StringWriter;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Draws each row as a bar from its target: to the right if it is better, to the left if worse, on a log scale. */
final class Chart {
    private static final int LINE = 22;
    private static final int TOP = 48;
    private static final int WIDTH = 1240;
    private static final int AXIS = 880;
    private static final int PER_DOUBLING = 76;
    private static final double MOST_DOUBLINGS = 3;

    private final StringWriter text = new StringWriter();
    private final XMLStreamWriter svg;

    private Chart() throws XMLStreamException {
        svg = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
    }

    static String draw(List<Row> rows) {
        try {
            return new Chart().of(rows);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private String of(List<Row> rows) throws XMLStreamException {
        int height = TOP + LINE * rows.size() + 12;
        svg.writeStartElement("svg");
        attributes(
                "xmlns",
                "http://www.w3.org/2000/svg",
                "width",
                WIDTH,
                "height",
                height,
                "font-family",
                "sans-serif",
                "font-size",
                12);
        box(0, 0, WIDTH, height, "#ffffff");
        for (int doublings = -2; doublings <= MOST_DOUBLINGS; doublings++) {
            int x = AXIS + doublings * PER_DOUBLING;
            box(x, TOP - 10, 1, height - TOP, doublings == 0 ? "#333333" : "#dddddd");
            label(
                    x,
                    TOP - 18,
                    "middle",
                    doublings == 0 ? "target" : (1 << Math.abs(doublings)) + (doublings < 0 ? "× worse" : "× better"));
        }
        for (int i = 0; i < rows.size(); i++) {
            bar(rows.get(i), TOP + i * LINE);
        }
        svg.writeEndElement();
        svg.close();
        return text + "\n";
    }

    private void bar(Row row, int y) throws XMLStreamException {
        double doublings = Double.isNaN(row.margin()) ? 0 : Math.log(row.margin()) / Math.log(2);
        int length = (int) Math.round(PER_DOUBLING * Math.max(-MOST_DOUBLINGS, Math.min(MOST_DOUBLINGS, doublings)));
        label(12, y + 11, "start", row.name());
        box(AXIS + Math.min(0, length), y, Math.max(2, Math.abs(length)), 14, row.met() ? "#2a7ab0" : "#d9730d");
        label(WIDTH - 12, y + 11, "end", Row.number(row.measured().value()) + " (" + row.targetText() + ")");
    }

    private void box(int x, int y, int width, int height, String colour) throws XMLStreamException {
        svg.writeCharacters("\n");
        svg.writeEmptyElement("rect");
        attributes("x", x, "y", y, "width", width, "height", height, "fill", colour);
    }

    private void label(int x, int y, String anchor, String words) throws XMLStreamException {
        svg.writeCharacters("\n");
        svg.writeStartElement("text");
        attributes("x", x, "y", y, "text-anchor", anchor);
        svg.writeCharacters(words);
        svg.writeEndElement();
    }

    private void attributes(Object... namesAndValues) throws XMLStreamException {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            svg.writeAttribute(namesAndValues[i].toString(), namesAndValues[i + 1].toString());
        }
    }
}
