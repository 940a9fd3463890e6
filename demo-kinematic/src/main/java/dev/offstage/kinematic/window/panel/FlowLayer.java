package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.View;
import dev.offstage.kinematic.window.play.Atlas;
import dev.offstage.kinematic.window.play.Flows;
import dev.offstage.kinematic.window.play.Session;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An arrow for each kind of resource that goes from one room to another, with a dot that drifts with the playhead. */
public final class FlowLayer implements MapLayer {
    private static final double LEAST_WITH_ARROW = 14;
    private static final double LEAST_WITH_DOT = 56;

    private final Session session;
    private final Atlas atlas;
    private final Flows flows;

    public FlowLayer(Session session, Atlas atlas) {
        this.session = session;
        this.atlas = atlas;
        flows = new Flows(session);
    }

    @Override
    public void paint(Canvas canvas, View view, List<Integer> rooms, @Nullable Point mouse) {
        Set<Integer> shown = Set.copyOf(rooms);
        Flows.Flow last = null;
        int lane = 0;
        for (Flows.Flow flow : flows.current()) {
            lane = last != null && last.from() == flow.from() && last.to() == flow.to() ? lane + 1 : 0;
            last = flow;
            boolean inView = shown.contains(flow.from()) || shown.contains(flow.to());
            if (inView && atlas.isRoom(flow.from()) && atlas.isRoom(flow.to())) {
                Box from = view.outer(atlas.bounds(flow.from()));
                if (from.width() >= LEAST_WITH_ARROW) {
                    Box to = view.outer(atlas.bounds(flow.to()));
                    arrow(
                            canvas,
                            from,
                            to,
                            lane,
                            session.looks().of(flow.kind()).colour());
                }
            }
        }
    }

    @Override
    public String note(String room) {
        return room.isEmpty() ? "click one to visit it" : room;
    }

    private void arrow(Canvas canvas, Box from, Box to, int lane, int colour) {
        double dx = to.centre().x() - from.centre().x();
        double dy = to.centre().y() - from.centre().y();
        double angle = Math.toDegrees(Math.atan2(dy, dx));
        double size = Math.min(5, from.width() / 12);
        Point side = Point.polar(angle + 90, size * (1.6 * lane + 1.9));
        // Rooms that touch get a short arrow; a portal to a distant room gets a long, faint one.
        double margin = Math.min(0.37, 0.37 * Math.max(from.width(), from.height()) / Math.hypot(dx, dy));
        Point start = from.centre().plus(side.x() + dx * margin, side.y() + dy * margin);
        Point end = to.centre().plus(side.x() - dx * margin, side.y() - dy * margin);
        canvas.line(start, end, size / 3, Ink.fade(colour, margin < 0.15 ? 0.18 : 0.7));
        canvas.arrowhead(end, angle, size * 0.8, colour);
        if (from.width() >= LEAST_WITH_DOT) {
            double share = (session.transport().playhead().position() / 50 + 0.37 * lane) % 1;
            canvas.disc(
                    start.x() + (end.x() - start.x()) * share,
                    start.y() + (end.y() - start.y()) * share,
                    size / 2,
                    colour);
        }
    }
}
