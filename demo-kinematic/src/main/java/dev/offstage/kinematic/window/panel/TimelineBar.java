package dev.offstage.kinematic.window.panel;

import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Gesture;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.play.Transport;
import java.math.BigDecimal;
import java.util.Locale;

/** The buttons that move the playhead, over the track that shows where it is. */
public final class TimelineBar {
    private final Session session;
    private final Transport transport;
    private final Playhead playhead;
    private final Timeline timeline;
    private final TimelineTrack track;

    public TimelineBar(Session session) {
        this.session = session;
        transport = session.transport();
        playhead = transport.playhead();
        timeline = session.game().timeline();
        track = new TimelineTrack(session);
    }

    public void draw(Widgets ui, Box box) {
        ui.card(box);
        controls(ui, box.x() + Widgets.PADDING, box.y() + 10);
        status(ui, box.right() - Widgets.PADDING, box.y() + 10);
        track.draw(ui, new Box(box.x(), box.y() + 44, box.width(), box.height() - 44));
    }

    private void controls(Widgets ui, double x, double y) {
        Canvas canvas = ui.canvas();
        Box rewind = new Box(x, y, 104, 30);
        ui.plate(rewind, transport.isRewinding(), Ink.PAST);
        canvas.arrowhead(new Point(x + 18, y + 15), 180, 6, Ink.PAST);
        canvas.arrowhead(new Point(x + 27, y + 15), 180, 6, Ink.PAST);
        canvas.text("Rewind", x + 41, y + 15, Style.BODY);
        ui.pointer().onPress(rewind, at -> holdRewind());
        stepButton(ui, new Box(x + 110, y, 34, 30), -1);
        Box play = new Box(x + 150, y, 44, 30);
        ui.button(play, "", "", playhead.isPaused(), transport::togglePause);
        if (playhead.isPaused()) {
            canvas.arrowhead(play.centre(), 0, 8, Ink.TEXT);
        } else {
            canvas.block(new Box(play.centre().x() - 5, y + 9, 3, 12), Ink.TEXT);
            canvas.block(new Box(play.centre().x() + 2, y + 9, 3, 12), Ink.TEXT);
        }
        stepButton(ui, new Box(x + 200, y, 34, 30), 1);
        ui.button(new Box(x + 254, y, 30, 30), "−", "", false, () -> transport.shift(-1));
        String speed = BigDecimal.valueOf(playhead.speed()).stripTrailingZeros().toPlainString() + "×";
        canvas.text(speed, x + 308, y + 15, Style.STRONG.centred());
        ui.button(new Box(x + 332, y, 30, 30), "+", "", false, () -> transport.shift(1));
        double position = playhead.position();
        String clock = Wording.clock(position) + "." + (long) (position / 6) % 10;
        Style large = Style.STRONG.sized(16);
        canvas.text(clock, x + 386, y + 15, large);
        String tick = String.format(Locale.ROOT, position % 1 == 0 ? "tick %,.0f" : "tick %,.1f", position);
        Term.TICK.label(ui, tick, x + 402 + canvas.width(clock.replaceAll("\\d", "0"), large), y + 15, Style.NOTE);
    }

    private void stepButton(Widgets ui, Box box, int direction) {
        ui.button(box, "", "", false, () -> transport.step(direction));
        Point centre = box.centre();
        ui.canvas().arrowhead(centre.plus(-2 * direction, 0), direction > 0 ? 0 : 180, 6, Ink.TEXT);
        ui.canvas().block(new Box(centre.x() + 5 * direction - 1, centre.y() - 5, 2, 10), Ink.TEXT);
    }

    private void status(Widgets ui, double right, double y) {
        if (timeline.isInPast()) {
            ui.button(new Box(right - 150, y, 150, 30), "To the present", "End", false, transport::toPresent);
            ui.button(new Box(right - 336, y, 180, 30), "Play on from here", "Enter", false, session::dropFuture);
        } else {
            double width = ui.canvas()
                    .text(
                            "The present",
                            right - 4,
                            y + 15,
                            Style.STRONG.in(Ink.LIVE).right());
            ui.canvas().disc(right - width - 15, y + 15, 4, Ink.LIVE);
        }
    }

    private Gesture holdRewind() {
        transport.rewind(true);
        return new Gesture() {
            @Override
            public void cancel() {
                transport.rewind(false);
            }
        };
    }
}
