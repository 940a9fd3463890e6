package dev.offstage.kinematic.window.stage;

import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.view.Animation;
import dev.offstage.kinematic.view.Collider;
import dev.offstage.kinematic.view.Palette;
import dev.offstage.kinematic.view.Render;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.play.Looks;
import java.util.ArrayList;
import java.util.List;

/** Draws a machine: a barrel for its aim, a gear for its work, a ring for its progress, and bars for its stock. */
record MachinePainter(Canvas canvas, Looks looks, Part.Machine part, Render render, Collider shape, Point centre) {
    private static final int TEETH = 8;
    private static final double LEAST_LABELLED = 24;
    private static final double LEAST_NAMED = 40;
    private static final Style NAME = Style.BODY.sized(11).centred();
    private static final Style COUNT = Style.STRONG.sized(10);

    /** Draws it as it was {@code lag} of a tick ago. */
    void paint(Animation animation, int[] storage, double lag) {
        Box box = Box.around(shape.outline);
        double size = Math.min(box.width(), box.height());
        boolean working = animation.clip == Machine.State.WORKING;
        boolean waiting = animation.clip == Machine.State.WAITING;
        double progress = Math.max(0, animation.progress - (working ? lag / part.ticks() : 0));
        int colour = waiting ? Ink.mix(Palette.BACKGROUND, render.colour, 0.55) : render.colour;
        if (!waiting) {
            canvas.glow(centre.x(), centre.y(), size * 1.25, Ink.fade(render.colour, 0.22));
        }
        if (!part.recipe().outputs().isEmpty()) {
            barrel(size, colour, working ? Math.max(0, 1 - progress * part.ticks() / 10) : waiting ? 0 : 1);
        }
        body(box, size, colour);
        boolean stocked = !part.recipe().inputs().isEmpty();
        Point hub = centre.plus(0, stocked ? -size * 0.07 : 0);
        double radius = size * (stocked ? 0.29 : 0.33);
        double width = Math.max(1.5, size / 22);
        canvas.ring(hub.x(), hub.y(), radius, width, Ink.fade(render.colour, 0.16));
        canvas.arc(hub.x(), hub.y(), radius, -90, 360 * (working || waiting ? progress : 1), width, colour);
        // A batch turns the gear by whole teeth, so that it never jumps.
        double teeth = Math.max(1, part.ticks() / 12);
        gear(hub, radius * 0.68, working ? progress * teeth * 360 / TEETH : 0, colour);
        if (stocked) {
            stock(storage, size);
        }
    }

    /** Writes its name and recipe under it, out of the way of what falls in. The smaller it is, the less. */
    void label(double roomHeight) {
        Box box = Box.around(shape.outline);
        if (box.width() < LEAST_LABELLED) {
            return;
        }
        String name = box.width() < LEAST_NAMED ? "" : canvas.fit(render.label, box.width() + 40, NAME);
        double recipeWidth = recipe(0, 0, false);
        double width = Math.min(box.width() + 60, Math.max(recipeWidth, canvas.width(name, NAME))) + 12;
        double height = name.isEmpty() ? 15 : 27;
        double top = box.bottom() + 3 + height <= roomHeight ? box.bottom() + 3 : box.y() - 16 - height;
        canvas.rounded(new Box(centre.x() - width / 2, top, width, height), 5, Ink.fade(Ink.DESK, 0.7));
        canvas.text(name, centre.x(), top + 7.5, NAME);
        if (recipeWidth < width) {
            recipe(centre.x() - recipeWidth / 2, top + height - 7, true);
        } else {
            canvas.text("…", centre.x(), top + height - 9, NAME);
        }
    }

    /** Where its products come out. */
    Point muzzle() {
        return Outlines.along(centre, part.angle(), barrelLength(0));
    }

    private void body(Box box, double size, int colour) {
        int fill = Ink.mix(Ink.DESK, render.colour, 0.13);
        if (!shape.pieces.isEmpty()) {
            canvas.stroke(shape.outline, true, 1, Ink.fade(colour, 0.25));
        }
        if (shape.pieces.isEmpty()
                && shape.outline.size() == 4
                && shape.outline.get(0).y() == shape.outline.get(1).y()) {
            canvas.rounded(box, size / 6, fill);
            canvas.frame(box, size / 6, 1.6, colour);
        } else {
            for (Collider solid : shape.solids()) {
                canvas.polygon(solid.outline, fill);
                canvas.stroke(solid.outline, true, 1.6, colour);
            }
        }
    }

    private void barrel(double size, int colour, double recoil) {
        double length = barrelLength(recoil);
        double width = Math.min(13, size / 3.5);
        Point tip = Outlines.along(centre, part.angle(), length);
        canvas.line(centre, tip, width, Ink.mix(Palette.BACKGROUND, colour, 0.5));
        canvas.line(Outlines.along(centre, part.angle(), length - width / 4), tip, width * 1.25, colour);
    }

    private double barrelLength(double recoil) {
        Box box = Box.around(shape.outline);
        double toEdge = Math.min(
                box.width() / 2 / Math.abs(Point.cos(part.angle())),
                box.height() / 2 / Math.abs(Point.sin(part.angle())));
        return toEdge + Math.min(13, Math.min(box.width(), box.height()) / 4) * (1 - 0.45 * recoil);
    }

    private void gear(Point hub, double radius, double turn, int colour) {
        List<Point> rim = new ArrayList<>();
        double pitch = 360.0 / TEETH;
        for (int tooth = 0; tooth < TEETH; tooth++) {
            double at = turn % 360 + tooth * pitch;
            rim.add(Outlines.along(hub, at - 0.32 * pitch, radius * 0.74));
            rim.add(Outlines.along(hub, at - 0.17 * pitch, radius));
            rim.add(Outlines.along(hub, at + 0.17 * pitch, radius));
            rim.add(Outlines.along(hub, at + 0.32 * pitch, radius * 0.74));
        }
        canvas.polygon(rim, colour);
        canvas.disc(hub.x(), hub.y(), radius * 0.36, Ink.mix(Ink.DESK, render.colour, 0.13));
    }

    private void stock(int[] storage, double size) {
        List<Recipe.Term> inputs = part.recipe().inputs();
        double pitch = size * 0.76 / inputs.size();
        for (int i = 0; i < inputs.size(); i++) {
            int colour = Palette.of(inputs.get(i).resource());
            Box bin = new Box(
                    centre.x() - size * 0.36 + i * pitch,
                    centre.y() + size * 0.32,
                    pitch * 0.9,
                    Math.max(2, size / 14));
            canvas.rounded(bin, 2, Ink.fade(colour, 0.2));
            double share = Math.min(1, storage[i] / Math.max(1.0, part.capacity()));
            if (share > 0) {
                canvas.rounded(new Box(bin.x(), bin.y(), bin.width() * share, bin.height()), 2, colour);
            }
        }
    }

    /** Counts, each with the look of its resource. Returns the width. */
    private double recipe(double left, double y, boolean draw) {
        double x = terms(part.recipe().inputs(), left, y, draw);
        if (draw && !part.recipe().isNone()) {
            canvas.text("→", x, y, COUNT.in(Ink.MUTED));
        }
        return terms(part.recipe().outputs(), x + 14, y, draw) - left - 4;
    }

    private double terms(List<Recipe.Term> terms, double left, double y, boolean draw) {
        double x = left;
        for (Recipe.Term term : terms) {
            String count = Integer.toString(term.count());
            double width = canvas.width(count, COUNT);
            if (draw) {
                canvas.text(count, x, y, COUNT.in(Palette.of(term.resource())));
                looks.of(term.resource()).paint(canvas, x + width + 6.5, y, 3.2);
            }
            x += width + 15;
        }
        return x;
    }
}
