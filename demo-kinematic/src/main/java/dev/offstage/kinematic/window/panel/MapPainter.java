package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.View;
import dev.offstage.kinematic.window.play.Atlas;
import dev.offstage.kinematic.window.play.Flows.Flow;
import java.util.List;

/**
 * Draws the rooms that show in {@code frame}, with as much detail as their size allows. It reads only logical state,
 * which every level has.
 */
record MapPainter(Canvas canvas, Game game, Atlas atlas, View view, Box frame) {
    private static final double LEAST_NAMED = 56;
    private static final double LEAST_FURNISHED = 130;
    private static final double LEAST_FLOW = 14;

    void rooms(int focused, int hovered) {
        for (int room : game.rooms().all()) {
            Box box = view.outer(atlas.bounds(room));
            if (box.overlaps(frame)) {
                room(room, box, room == hovered);
            }
        }
        if (focused >= 0) {
            canvas.frame(tile(view.outer(atlas.bounds(focused))).grown(1), 6, 2, Ink.WHITE);
        }
    }

    /** An arrow for each flow, over the border between its rooms, that drifts with the playhead. */
    void flows(List<Flow> flows, double time) {
        int lane = 0;
        for (int i = 0; i < flows.size(); i++) {
            Flow flow = flows.get(i);
            lane = i > 0
                            && flows.get(i - 1).from() == flow.from()
                            && flows.get(i - 1).to() == flow.to()
                    ? lane + 1
                    : 0;
            if (atlas.isRoom(flow.from()) && atlas.isRoom(flow.to())) {
                Box from = view.outer(atlas.bounds(flow.from()));
                Box to = view.outer(atlas.bounds(flow.to()));
                if (from.width() >= LEAST_FLOW && (from.overlaps(frame) || to.overlaps(frame))) {
                    flow(from, to, lane, Palette.of(game.resourceName(flow.kind())), time);
                }
            }
        }
    }

    private void room(int room, Box box, boolean hovered) {
        int colour = LevelInk.of(game.rooms().level(room));
        boolean small = box.width() < LEAST_NAMED;
        int fill = Ink.mix(Ink.CARD, colour, (small ? 0.4 : 0.16) + (hovered ? 0.16 : 0));
        if (small) {
            canvas.block(tile(box), colour == Ink.LIVE || colour == Ink.ACCENT ? Ink.mix(fill, colour, 0.6) : fill);
            return;
        }
        canvas.rounded(tile(box), 5, fill);
        canvas.frame(tile(box), 5, 1, Ink.fade(colour, 0.55));
        boolean furnished = box.width() >= LEAST_FURNISHED;
        if (furnished) {
            Box bounds = atlas.bounds(room);
            canvas.through(
                    View.fitting(
                            bounds.moved(-bounds.x(), -bounds.y()), tile(box).grown(-2)),
                    () -> furnish(room));
        }
        Style style = furnished
                ? Style.STRONG.in(colour)
                : Style.NOTE.sized(11).in(Ink.mix(colour, Ink.WHITE, 0.4)).centred();
        String name = keepEnd(game.rooms().name(room), box.width() - (furnished ? 24 : 10), style);
        canvas.text(
                name,
                furnished ? box.x() + 12 : box.centre().x(),
                furnished ? box.y() + 17 : box.centre().y(),
                style);
    }

    /** Cuts a name short at its start, since neighbours tend to differ in a number at the end. */
    private String keepEnd(String name, double width, Style style) {
        String shown = name;
        for (int from = 1; from < name.length() && canvas.width(shown, style) > width; from++) {
            shown = "…" + name.substring(from);
        }
        return shown;
    }

    private void furnish(int room) {
        for (int fixture : game.fixturesIn(room)) {
            ObjectPlan plan = game.planOf(fixture);
            int colour = Ink.fade(Palette.of(plan.part()), plan.part() instanceof Part.Fan ? 0.12 : 0.6);
            if (plan.shape().kind() == Shape.Kind.POLYLINE) {
                canvas.stroke(plan.shape().outline(), false, 1.5 / view.zoom(), colour);
            } else {
                canvas.polygon(plan.shape().outline(), colour);
            }
        }
    }

    private void flow(Box from, Box to, int lane, int colour, double time) {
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
        if (from.width() >= LEAST_NAMED) {
            double share = (time / 50 + 0.37 * lane) % 1;
            canvas.disc(
                    start.x() + (end.x() - start.x()) * share,
                    start.y() + (end.y() - start.y()) * share,
                    size / 2,
                    colour);
        }
    }

    private static Box tile(Box room) {
        return room.grown(-Math.min(2.5, Math.max(0.5, room.width() / 30)));
    }
}
