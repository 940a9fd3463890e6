package dev.offstage.kinematic.window.panel;

import dev.offstage.history.Timeline;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Notices;
import dev.offstage.kinematic.window.play.Session;
import java.util.List;
import java.util.Locale;

/** What floats over the stage: a sign that this is not the live game, and messages. */
public record Overlay(Session session) {
    private static final int MOST_LINES = 5;

    public void draw(Widgets ui, Box stage) {
        sign(ui.canvas(), stage);
        double top = stage.y() + 50;
        for (Notices.Notice notice : session.notices().shown()) {
            top = notice(ui.canvas(), notice, stage, top) + 6;
        }
    }

    private void sign(Canvas canvas, Box stage) {
        Timeline timeline = session.game().timeline();
        boolean paused = session.transport().playhead().isPaused();
        String text = "Paused";
        int colour = Ink.TEXT;
        if (timeline.isInPast()) {
            String doing = session.transport().isRewinding()
                    ? timeline.tick() == timeline.oldest() ? "Start of history" : "Rewinding"
                    : paused ? "Paused" : "Replaying";
            double ago = (timeline.newest() - session.transport().playhead().position()) / 60;
            text = String.format(Locale.ROOT, "%s  ·  %.1f s ago", doing, ago);
            colour = Ink.PAST;
            canvas.frame(stage, 0, 2, Ink.PAST);
            canvas.shade(
                    new Box(stage.x(), stage.y(), stage.width(), 70), Ink.fade(Ink.PAST, 0.1), Ink.fade(Ink.PAST, 0));
        } else if (!paused) {
            return;
        }
        double width = canvas.width(text.replaceAll("\\d", "0"), Style.STRONG);
        Box pill = new Box(stage.centre().x() - width / 2 - 16, stage.y() + 12, width + 32, 30);
        canvas.rounded(pill, 15, Ink.fade(Ink.DESK, 0.9));
        canvas.frame(pill, 15, 1, Ink.fade(colour, 0.6));
        canvas.text(text, pill.x() + 16, pill.centre().y(), Style.STRONG.in(colour));
    }

    /** Returns its bottom. */
    private static double notice(Canvas canvas, Notices.Notice notice, Box stage, double top) {
        List<String> lines = canvas.wrap(notice.text(), stage.width() * 0.75, Style.BODY).stream()
                .limit(MOST_LINES)
                .toList();
        double width = 32
                + lines.stream()
                        .mapToDouble(line -> canvas.width(line, Style.BODY))
                        .max()
                        .orElse(0);
        double height = 16 + 19 * lines.size();
        Box box = new Box(stage.centre().x() - width / 2, top, width, height);
        int colour = notice.error() ? Ink.ERROR : Ink.ACCENT;
        canvas.rounded(box, 8, Ink.fade(Ink.mix(Ink.CARD, colour, 0.14), 0.96));
        canvas.frame(box, 8, 1, Ink.fade(colour, 0.7));
        for (int i = 0; i < lines.size(); i++) {
            canvas.text(lines.get(i), box.x() + 16, box.y() + 17.5 + 19 * i, Style.BODY);
        }
        return box.bottom();
    }
}
