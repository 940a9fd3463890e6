package dev.offstage.kinematic.window.panel;

import dev.offstage.fidelity.Level;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.View;
import dev.offstage.kinematic.window.play.Atlas;
import java.util.List;

/**
 * Draws rooms on a map, with as much detail as their size allows. It reads only logical state,
 * which every level has.
 */
record MapPainter(Canvas canvas, Game game, Atlas atlas, View view) {
    private static final double LEAST_NAMED = 56;
    private static final double LEAST_FURNISHED = 130;

    /** What is smaller than this on the map is a speck, whatever its shape. */
    private static final double LEAST_SHAPED = 5;

    void rooms(List<Integer> rooms, int focused, int hovered) {
        for (int room : rooms) {
            room(room, view.outer(atlas.bounds(room)), room == hovered);
        }
        if (focused >= 0) {
            canvas.frame(tile(view.outer(atlas.bounds(focused))).grown(1), 6, 2, Ink.WHITE);
        }
    }

    private void room(int room, Box box, boolean hovered) {
        int colour = LevelInk.of(game.rooms().level(room));
        boolean small = box.width() < LEAST_NAMED;
        int fill = Ink.mix(Ink.CARD, colour, (small ? 0.2 : 0.12) + (hovered ? 0.16 : 0));
        if (small) {
            canvas.block(tile(box), colour == Ink.LIVE || colour == Ink.ACCENT ? Ink.mix(fill, colour, 0.3) : fill);
            return;
        }
        canvas.rounded(tile(box), 5, fill);
        canvas.frame(tile(box), 5, 1, Ink.fade(colour, 0.55));
        boolean furnished = box.width() >= LEAST_FURNISHED;
        if (furnished && (!game.timeline().isRewoundInPart() || game.rooms().level(room) == Level.REAL)) {
            Box bounds = atlas.bounds(room);
            canvas.through(new View(view.x(bounds.x()), view.y(bounds.y()), view.zoom()), () -> furnish(room));
        }
        Style style = Style.NOTE.sized(11).in(Ink.mix(colour, Ink.WHITE, furnished ? 0 : 0.4));
        String name = keepEnd(game.rooms().name(room), box.width() - (furnished ? 18 : 10), style);
        if (furnished) {
            canvas.text(name, box.x() + 9, box.y() + 13, style);
        } else {
            canvas.text(name, box.centre().x(), box.centre().y(), style.centred());
        }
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
            int colour = Ink.fade(Palette.of(plan.part()), plan.part() instanceof Part.Fan ? 0.12 : 0.45);
            Shape shape = plan.shape();
            double side = Math.max(shape.width(), shape.height());
            if (shape.points().isEmpty() && side * view.zoom() < LEAST_SHAPED) {
                canvas.block(new Box(shape.centre().x(), shape.centre().y(), 0, 0).grown(side / 2), colour);
            } else if (shape.kind() == Shape.Kind.POLYLINE) {
                canvas.stroke(shape.outline(), false, 1.5 / view.zoom(), colour);
            } else {
                canvas.polygon(shape.outline(), colour);
            }
        }
    }

    private static Box tile(Box room) {
        return room.grown(-Math.min(2.5, Math.max(0.5, room.width() / 30)));
    }
}
