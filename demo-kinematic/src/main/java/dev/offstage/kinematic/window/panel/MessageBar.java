package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Notices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Messages, in two lines at the foot of the window, where they cover nothing. The mouse shows them in full. */
public record MessageBar(Notices notices) {
    private static final int LINES = 2;
    private static final double PITCH = 16;

    private record Line(String text, boolean error) {}

    /** Says whether there was anything to draw. */
    public boolean draw(Widgets ui, Box box) {
        List<Notices.Notice> shown = notices.shown();
        if (shown.isEmpty()) {
            return false;
        }
        Canvas canvas = ui.canvas();
        List<Line> lines = lines(canvas, shown, box.width() - 40);
        boolean error = lines.stream().anyMatch(Line::error);
        Box plate = new Box(box.x(), box.y() + 3, box.width(), box.height() - 5);
        canvas.rounded(plate, 8, Ink.mix(Ink.CARD, error ? Ink.ERROR : Ink.ACCENT, 0.2));
        canvas.frame(plate, 8, 1, Ink.fade(error ? Ink.ERROR : Ink.ACCENT, 0.7));
        double y = plate.centre().y() - PITCH * (lines.size() - 1) / 2;
        for (Line line : lines) {
            canvas.text(line.text, plate.x() + Widgets.PADDING, y, Style.BODY);
            y += PITCH;
        }
        ui.explain(plate, "Messages", shown.stream().map(Notices.Notice::text).collect(Collectors.joining("\n")));
        return true;
    }

    /** Errors come first, and of each sort the newest. */
    private static List<Line> lines(Canvas canvas, List<Notices.Notice> shown, double width) {
        List<Notices.Notice> ranked = new ArrayList<>(shown);
        Collections.reverse(ranked);
        ranked.sort(Comparator.comparing(notice -> !notice.error()));
        List<Line> lines = new ArrayList<>();
        for (Notices.Notice notice : ranked) {
            List<String> wrapped = canvas.wrap(notice.text(), width, Style.BODY);
            for (int i = 0; i < wrapped.size() && lines.size() < LINES; i++) {
                boolean cut = lines.size() == LINES - 1 && i < wrapped.size() - 1;
                lines.add(new Line(wrapped.get(i) + (cut ? " …" : ""), notice.error()));
            }
        }
        return lines;
    }
}
