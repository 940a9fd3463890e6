package dev.offstage.kinematic.town;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The town's lots, and a grid over them that says where something stands and where something flies. */
final class Ground {
    /** How far flights and other objects keep from an object, in pixels. The grid adds up to a cell to it. */
    static final int CLEARANCE = 10;

    static final int CELL = 8;
    private static final byte BUILT = 1;
    private static final byte FLOWN = 2;

    private final Box area;
    private final int columns;
    private final int cellsAcross;
    private final @Nullable Lot[] lots;
    private final byte[] cells;

    /** Whatever part of {@code area} has no lot is out of bounds. */
    Ground(Box area, List<Lot> all) {
        this.area = area;
        columns = (int) area.width() / Lot.WIDTH;
        cellsAcross = (int) area.width() / CELL;
        lots = new Lot[columns * ((int) area.height() / Lot.HEIGHT)];
        cells = new byte[cellsAcross * ((int) area.height() / CELL)];
        all.forEach(lot -> lots[lotIndex(lot.bounds.x(), lot.bounds.y())] = lot);
    }

    @Nullable
    Lot lotAt(double x, double y) {
        return area.contains(x, y) ? lots[lotIndex(x, y)] : null;
    }

    /** Whether a flight would come too near to an object at this point, which must be in a lot. */
    boolean isBuilt(double x, double y) {
        return (cells[cell(x, y)] & BUILT) != 0;
    }

    /** Whether a box is above a lot's floor and off its edges, and clear of all objects and flights. */
    boolean hasRoomFor(Lot lot, Box box) {
        Box inner = lot.bounds.grown(-2 * CLEARANCE);
        return box.x() >= inner.x()
                && box.right() <= inner.right()
                && box.y() >= inner.y()
                && box.bottom() <= lot.floor()
                && lacks(box.grown(CLEARANCE), BUILT | FLOWN);
    }

    /** Whether a wall could fill this box and stop nothing. */
    boolean isUnflown(Box box) {
        return lacks(box.grown(CELL), FLOWN);
    }

    boolean isUnbuilt(Box box) {
        return lacks(box, BUILT);
    }

    ObjectId build(Lot lot, String label, Shape shape, Part part) {
        reserve(shape.bounds());
        return lot.add(label, shape, part);
    }

    /** Keeps later objects and flights out of a box. */
    void reserve(Box box) {
        Box kept = box.grown(CLEARANCE);
        for (int row = row(kept.y()); row <= row(kept.bottom()); row++) {
            for (int column = column(kept.x()); column <= column(kept.right()); column++) {
                cells[row * cellsAcross + column] |= BUILT;
            }
        }
    }

    void markFlown(double x, double y) {
        cells[cell(x, y)] |= FLOWN;
    }

    private boolean lacks(Box box, int marks) {
        int left = column(box.x());
        int right = column(box.right());
        for (int row = row(box.bottom()), top = row(box.y()); row >= top; row--) {
            for (int column = left; column <= right; column++) {
                if ((cells[row * cellsAcross + column] & marks) != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private int lotIndex(double x, double y) {
        return (int) (y - area.y()) / Lot.HEIGHT * columns + (int) (x - area.x()) / Lot.WIDTH;
    }

    private int cell(double x, double y) {
        return row(y) * cellsAcross + column(x);
    }

    private int column(double x) {
        return Math.max(0, Math.min((int) (x - area.x()), (int) area.width() - 1)) / CELL;
    }

    private int row(double y) {
        return Math.max(0, Math.min((int) (y - area.y()), (int) area.height() - 1)) / CELL;
    }
}
