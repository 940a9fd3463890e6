package dev.offstage.kinematic.window.panel;

import dev.offstage.history.Branch;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Gesture;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Session;
import java.util.List;
import java.util.Map;

/** All of history as a bar to scrub, with a mark over it for each edit, and a line under it for each branch. */
final class TimelineTrack {
    /** The bar spans at least this many ticks, so that a young history is seen to grow. */
    private static final int LEAST_SPAN = 2400;

    private static final List<Integer> RULER_SECONDS = List.of(2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600);
    private static final int MOST_LABELS = 12;
    private static final double MARK_REACH = 6;
    private static final int LANES = 2;
    private static final double LANE = 9;

    private final Session session;
    private final Playhead playhead;
    private final Timeline timeline;
    private Box track = new Box(0, 0, 1, 1);
    private double span = LEAST_SPAN;

    TimelineTrack(Session session) {
        this.session = session;
        playhead = session.transport().playhead();
        timeline = session.game().timeline();
    }

    void draw(Widgets ui, Box box) {
        Canvas canvas = ui.canvas();
        List<Branch> branches = timeline.branches();
        long end = branches.stream().mapToLong(Branch::newest).reduce(timeline.newest(), Math::max);
        span = (double) Math.max(LEAST_SPAN, end - timeline.oldest());
        track = new Box(box.x() + 22, box.y() + 13, box.width() - 44, 6);
        int colour = timeline.isInPast() ? Ink.PAST : Ink.LIVE;
        double head = x(playhead.position());
        canvas.rounded(track, 3, Ink.RAISED);
        canvas.rounded(upTo(x((double) timeline.newest())), 3, Ink.mix(Ink.RAISED, colour, 0.3));
        canvas.rounded(upTo(head), 3, colour);
        ruler(canvas, box.bottom() - 10);
        ui.pointer().onPress(box, this::scrub, notches -> session.transport().step((int) Math.signum(notches)));
        marks(ui);
        for (int i = 0; i < branches.size(); i++) {
            branch(ui, branches.get(i), branches.size() - i, track.bottom() + 2 + LANE * (1 + i % LANES));
        }
        canvas.glow(head, track.centre().y(), 20, Ink.fade(colour, 0.45));
        canvas.disc(head, track.centre().y(), 7, Ink.WHITE);
    }

    private void ruler(Canvas canvas, double y) {
        long hours = (long) Math.ceil(span / 60 / 3600 / MOST_LABELS);
        long every = 60
                * RULER_SECONDS.stream()
                        .mapToLong(step -> step)
                        .filter(step -> span / 60 / step <= MOST_LABELS)
                        .findFirst()
                        .orElse(3600 * hours);
        Style style = Style.NOTE.sized(10).in(Ink.FAINT).centred();
        for (long tick = (timeline.oldest() + every - 1) / every * every;
                tick <= timeline.oldest() + span;
                tick += every) {
            canvas.text(Wording.clock((double) tick), x((double) tick), y, style);
        }
    }

    private void marks(Widgets ui) {
        for (Map.Entry<Long, String> mark :
                session.game().edits().tailMap(timeline.oldest(), true).entrySet()) {
            double x = x(mark.getKey().doubleValue());
            ui.canvas().arrowhead(new Point(x, track.y() - 7), 90, 6, Ink.ACCENT);
            ui.explain(
                    new Box(x - MARK_REACH, track.y() - 13, 2 * MARK_REACH, 19),
                    "Your edit at " + Wording.clock(mark.getKey().doubleValue()),
                    mark.getValue());
        }
    }

    /** A line from where it parts from this history, to a knob that goes there. */
    private void branch(Widgets ui, Branch branch, int number, double y) {
        double fork = x((double) Math.max(timeline.oldest(), branch.fork()));
        double end = Math.max(fork + LANE, x((double) branch.newest()));
        double left = Math.max(fork, end - 40);
        Box knob = new Box(left, y - LANE / 2, end + 7 - left, LANE);
        int colour = ui.pointer().hovers(knob) ? Ink.WHITE : Palette.PORTAL;
        List<Point> line = List.of(new Point(fork, track.bottom()), new Point(fork + LANE / 2, y), new Point(end, y));
        ui.canvas().stroke(line, false, 1.5, Ink.fade(colour, 0.75));
        ui.canvas().disc(end, y, 4, colour);
        ui.pointer().onClick(knob, () -> session.apply(new Command.SwitchBranch(number)));
        ui.explain(
                knob,
                "Branch " + number + ", from " + Wording.clock((double) branch.fork()) + " to "
                        + Wording.clock((double) branch.newest()),
                "A future that was replaced. Click to go to its end; the one that you leave becomes a branch in turn.");
    }

    private Gesture scrub(Point at) {
        session.transport().hold(true);
        Gesture scrub = new Gesture() {
            @Override
            public void drag(Point to) {
                session.transport().scrubTo(timeline.oldest() + (to.x() - track.x()) / track.width() * span);
            }

            @Override
            public void cancel() {
                session.transport().hold(false);
            }
        };
        scrub.drag(at);
        return scrub;
    }

    private Box upTo(double x) {
        return new Box(track.x(), track.y(), x - track.x(), track.height());
    }

    private double x(double tick) {
        return track.x() + (tick - timeline.oldest()) / span * track.width();
    }
}
