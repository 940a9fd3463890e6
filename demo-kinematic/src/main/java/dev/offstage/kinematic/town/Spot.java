package dev.offstage.kinematic.town;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Shape;
import java.util.Optional;

/** Where a machine stands, or might. */
record Spot(Lot lot, Box box) {
    /** Above a machine, for its name and recipe. */
    private static final int HEADROOM = 24;

    /** A square on whole pixels. */
    static Spot around(Lot lot, double x, double y, int size) {
        return new Spot(lot, new Box(Math.rint(x - size / 2.0), Math.rint(y - size / 2.0), size, size));
    }

    /** One try at a free spot, which is on the floor more often than not. */
    static Optional<Spot> anywhere(Ground ground, Lot lot, Chance chance) {
        int size = 8 * chance.between(6, 8);
        double x = lot.bounds.x() + chance.between(70, Lot.WIDTH - 70);
        boolean aloft = lot.isWeightless() || chance.oneIn(3);
        double y = aloft ? lot.bounds.y() + chance.between(90, 420) : lot.floor() - size / 2.0;
        return Optional.of(around(lot, x, y, size)).filter(spot -> spot.isFree(ground));
    }

    boolean isFree(Ground ground) {
        return ground.hasRoomFor(lot, box)
                && box.y() - 2 * HEADROOM >= lot.bounds.y()
                && ground.isUnbuilt(
                        new Box(box.x() - HEADROOM, box.y() - HEADROOM, box.width() + 2 * HEADROOM, HEADROOM));
    }

    ObjectId build(Ground ground, String label, Part.Machine machine) {
        return ground.build(lot, label, Shape.rectangle(box.x(), box.y(), box.width(), box.height()), machine);
    }
}
