package dev.offstage.kinematic.town;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.util.List;
import java.util.Optional;

/** Rows of pins over a slide. No shot is traced through it: whatever drops in comes out at the machine at its foot. */
final class PinBoard {
    /** Degrees either side of the aim, so that goods take different ways down. */
    static final double SPREAD = 1.2;

    private static final int MACHINE = 64;
    private static final int RIM = 64;
    private static final int ROW = 36;

    private PinBoard() {}

    /** Builds one in an empty lot, and returns the way from a source into it and to the spot at its foot. */
    static Link build(Ground ground, Chance chance, Lot lot) {
        int rows = chance.between(3, 4);
        int pitch = 4 * chance.between(11, 13);
        double half = pitch * chance.between(4, 6) / 2.0;
        int way = chance.sign();
        double middle = lot.bounds.x() + Lot.WIDTH / 2.0 - way * chance.between(0, 270);
        double spout = lot.floor() - 16;
        double shoulder = spout - Math.rint(half * 0.8);
        double top = shoulder - rows * ROW - RIM + 20;
        Box board = new Box(middle - half, top, 2 * half, spout - top);

        int size = 2 * chance.between(6, 9);
        boolean diamonds = chance.oneIn(4);
        Part pin = new Part.Mirror(chance.between(7, 10) / 20.0);
        for (int row = 0; row < rows; row++) {
            for (double x = board.x() + pitch * (row % 2 == 0 ? 1 : 0.5); x < board.right() - 10; x += pitch) {
                double y = top + RIM + row * ROW;
                Shape shape = diamonds
                        ? Shape.rectangle(x, y - 8, 12, 12).rotated(45)
                        : Shape.ellipse(x - size / 2.0, y - size / 2.0, size, size);
                lot.add("", shape, pin);
            }
        }
        Part side = new Part.Mirror(0.3);
        List<Point> slide =
                List.of(new Point(0, 0), new Point(0, shoulder - top), new Point(way * 2 * half, spout - top));
        lot.add("slide", new Shape(Shape.Kind.POLYLINE, middle - way * half, top, 0, 0, 0, slide), side);
        lot.add("", Shape.line(middle + way * half, top, middle + way * half, spout - 40), side);
        ground.reserve(board);

        Spot beside = Spot.around(lot, middle + way * (half + MACHINE / 2.0 + 4), lot.floor() - MACHINE / 2.0, MACHINE);
        ground.reserve(beside.box());
        TrickShot drop = Chance.firstOf(10_000, () -> dropInto(board, ground, chance, lot))
                .orElseThrow();
        // The spread's outer shots need room as well.
        for (int sign = -1; sign <= 1; sign += 2) {
            TrickShot stray = drop.turned(sign * SPREAD);
            stray.flyInto(board, 200);
            stray.keepClear();
        }
        return new Link(drop, beside);
    }

    private static Optional<TrickShot> dropInto(Box board, Ground ground, Chance chance, Lot lot) {
        return Spot.anywhere(ground, lot, chance).flatMap(spot -> {
            double middle = board.centre().x();
            double away = spot.box().centre().x() - middle;
            int ticks = chance.between(55, 100);
            TrickShot shot =
                    TrickShot.towards(ground, spot, new Point(middle + Math.signum(away) * 40, board.y()), ticks);
            shot.flyInto(board, ticks);
            Point velocity = shot.velocity();
            shot.require(Math.abs(away) > board.width() / 2 + 90
                    && shot.position().y() < board.y()
                    && velocity.y() > 0.9 * Math.abs(velocity.x()));
            return shot.isSound() ? Optional.of(shot) : Optional.empty();
        });
    }
}
