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
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** All of history as a bar to scrub, with a mark for each edit, and the buttons that move the playhead. */
public final class TimelineBar {
    /** The bar spans at least this many ticks, so that a young history is seen to grow. */
    private static final int LEAST_SPAN = 2400;

    private static final List<Integer> RULER_SECONDS = List.of(2, 5, 10, 30, 60, 120);
    private static final double MARK_REACH = 6;

    private final Session session;
    private final Transport transport;
    private final Playhead playhead;
    private final Timeline timeline;
    private Box track = new Box(0, 0, 1, 1);

    public TimelineBar(Session session) {
        this.session = session;
        transport = session.transport();
        playhead = transport.playhead();
        timeline = session.game().timeline();
    }

    public void draw(Widgets ui, Box box) {
        ui.card(box);
        track = new Box(box.x() + 22, box.bottom() - 34, box.width() - 44, 6);
        controls(ui, box.x() + Widgets.PADDING, box.y() + 12);
        status(ui, box.right() - Widgets.PADDING, box.y() + 12);
        Canvas canvas = ui.canvas();
        int colour = timeline.isInPast() ? Ink.PAST : Ink.LIVE;
        double head = x(playhead.position());
        canvas.rounded(track, 3, Ink.RAISED);
        canvas.rounded(upTo(x((double) timeline.newest())), 3, Ink.mix(Ink.RAISED, colour, 0.3));
        canvas.rounded(upTo(head), 3, colour);
        ruler(canvas);
        Box grip = new Box(box.x(), track.y() - 16, box.width(), box.bottom() - track.y() + 16);
        marks(ui, ui.pointer().hovers(grip));
        canvas.glow(head, track.centre().y(), 20, Ink.fade(colour, 0.45));
        canvas.disc(head, track.centre().y(), 7, Ink.WHITE);
        ui.pointer().onPress(grip, this::scrub, notches -> playhead.step((int) Math.signum(notches)));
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
        canvas.text(clock(playhead.position()), x + 386, y + 15, Style.STRONG.sized(16));
        canvas.text(String.format(Locale.ROOT, "tick %,.1f", playhead.position()), x + 460, y + 15, Style.NOTE);
    }

    private void stepButton(Widgets ui, Box box, int direction) {
        ui.button(box, "", "", false, () -> playhead.step(direction));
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

    private void ruler(Canvas canvas) {
        long every = 60L
                * RULER_SECONDS.stream()
                        .filter(step -> span() / 60 / step <= 12)
                        .findFirst()
                        .orElse(600);
        for (long tick = (timeline.oldest() + every - 1) / every * every;
                tick <= timeline.oldest() + span();
                tick += every) {
            String label = clock((double) tick);
            canvas.text(
                    label.substring(0, label.length() - 2),
                    x((double) tick),
                    track.bottom() + 15,
                    Style.NOTE.sized(10).in(Ink.FAINT).centred());
        }
    }

    private void marks(Widgets ui, boolean hovered) {
        String tip = "";
        double mouse = ui.pointer().at().x();
        for (Map.Entry<Long, String> mark :
                session.marks().tailMap(timeline.oldest(), true).entrySet()) {
            double x = x(mark.getKey().doubleValue());
            ui.canvas().arrowhead(new Point(x, track.y() - 7), 90, 6, Ink.ACCENT);
            tip = hovered && Math.abs(x - mouse) < MARK_REACH ? mark.getValue() : tip;
        }
        if (!tip.isEmpty()) {
            tip = ui.canvas().fit(tip, 500, Style.HEADING);
            double width = ui.chipWidth(tip);
            ui.chip(
                    tip,
                    Math.max(track.x(), Math.min(mouse - width / 2, track.right() - width)),
                    track.y() - 26,
                    Ink.ACCENT);
        }
    }

    private Gesture scrub(Point at) {
        transport.hold(true);
        Gesture scrub = new Gesture() {
            @Override
            public void drag(Point to) {
                playhead.seek(timeline.oldest() + (to.x() - track.x()) / track.width() * span());
            }

            @Override
            public void cancel() {
                transport.hold(false);
            }
        };
        scrub.drag(at);
        return scrub;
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

    private Box upTo(double x) {
        return new Box(track.x(), track.y(), x - track.x(), track.height());
    }

    private double x(double tick) {
        return track.x() + (tick - timeline.oldest()) / span() * track.width();
    }

    private double span() {
        return (double) Math.max(LEAST_SPAN, timeline.newest() - timeline.oldest());
    }

    private static String clock(double ticks) {
        long tenths = (long) (ticks / 6);
        return String.format(Locale.ROOT, "%d:%02d.%d", tenths / 600, tenths / 10 % 60, tenths % 10);
    }
}
