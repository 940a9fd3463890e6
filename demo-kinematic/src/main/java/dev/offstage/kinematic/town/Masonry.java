package dev.offstage.kinematic.town;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.util.ArrayList;
import java.util.List;

/** The walls that make a lot look like a room. They go in last, wherever nothing flies. */
final class Masonry {
    private static final int BRICK = 32;

    private final Ground ground;
    private final Chance chance;

    Masonry(Ground ground, Chance chance) {
        this.ground = ground;
        this.chance = chance;
    }

    void finish(Lot lot) {
        Box room = lot.bounds;
        if (lot.isWeightless()) {
            for (int i = 0; i < 8; i++) {
                boulder(lot);
            }
            return;
        }
        for (ObjectPlan object : lot.objects()) {
            if (object.part() instanceof Part.Machine) {
                prop(lot, object.shape().bounds());
            }
        }
        course(lot, "floor", lot.floor(), room.bottom() - lot.floor());
        if (chance.oneIn(2)) {
            course(lot, "roof", room.y(), 12);
        } else {
            crag(lot, room.x(), 1);
            crag(lot, room.right(), -1);
        }
    }

    /** A shelf under a machine that is off the floor, on a post if it is low. */
    private void prop(Lot lot, Box machine) {
        double drop = lot.floor() - machine.bottom();
        Box shelf = new Box(machine.x() - 6, machine.bottom(), machine.width() + 12, Math.min(8, drop));
        if (drop > 0 && ground.isUnflown(shelf)) {
            wall(lot, "", shelf);
            Box post = new Box(machine.centre().x() - 8, shelf.bottom(), 16, lot.floor() - shelf.bottom());
            Box below = new Box(post.x(), post.y() + 16, post.width(), post.height() - 16);
            if (drop > 8 && drop < 220 && ground.isUnflown(post) && ground.isUnbuilt(below)) {
                wall(lot, "", post);
            }
        }
    }

    /** A wall from side to side, with a gap wherever something passes. */
    private void course(Lot lot, String label, double y, double height) {
        int start = 0;
        for (int x = 0; x <= Lot.WIDTH; x += BRICK) {
            if (x == Lot.WIDTH || !ground.isUnflown(new Box(lot.bounds.x() + x, y, BRICK, height))) {
                if (x > start) {
                    wall(lot, label, new Box(lot.bounds.x() + start, y, x - start, height));
                }
                start = x + BRICK;
            }
        }
    }

    /** Rock in a top corner, reaching right if {@code way} is 1 and left if it is -1. */
    private void crag(Lot lot, double x, int way) {
        int width = chance.between(120, 340);
        int depth = chance.between(40, 110);
        List<Point> points = List.of(
                new Point(0, 0),
                new Point(way * width, 0),
                new Point(way * Math.rint(width * 0.7), chance.between(depth / 5, depth / 2)),
                new Point(way * Math.rint(width * 0.3), chance.between(depth / 3, depth * 3 / 4)),
                new Point(0, depth));
        rock(lot, Shape.polygon(x, lot.bounds.y(), points));
    }

    private void boulder(Lot lot) {
        List<Point> points = new ArrayList<>();
        int size = chance.between(12, 30);
        for (int angle = 0; angle < 360; angle += 60) {
            Point corner = Point.polar(angle + chance.between(-18, 18), size + chance.between(-3, 5));
            points.add(new Point(Math.rint(corner.x()), Math.rint(corner.y())));
        }
        rock(
                lot,
                Shape.polygon(
                        lot.bounds.x() + chance.between(50, 910), lot.bounds.y() + chance.between(50, 490), points));
    }

    private void rock(Lot lot, Shape shape) {
        Box box = shape.bounds();
        if (ground.isUnflown(box.grown(Ground.CELL)) && ground.isUnbuilt(box)) {
            ground.build(lot, "", shape, new Part.Wall());
        }
    }

    private static void wall(Lot lot, String label, Box box) {
        lot.add(label, Shape.rectangle(box.x(), box.y(), box.width(), box.height()), new Part.Wall());
    }
}
