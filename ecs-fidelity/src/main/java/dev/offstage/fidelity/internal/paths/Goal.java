package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.RoomNode;

/**
 * Where a route is to end.
 *
 * @param within how far from the point it may end; 0 for the point itself
 * @param order of two goals that are equally quick to reach, a search takes the lower
 */
public record Goal(RoomNode room, double x, double y, double within, long order) {
    public Goal(RoomNode room, double x, double y, double within) {
        this(room, x, y, within, 0);
    }

    /** Returns how far from the point a way may end, with what rounding can add to that. */
    double farthest() {
        return within == 0 ? 0 : within + 1e-12 * (within + Math.abs(x) + Math.abs(y));
    }

    /** Returns the straight distance from a point of its room, which no effort from there is below. */
    double distanceFrom(double fromX, double fromY) {
        return Math.max(0, Points.CAUTION * Points.distance(fromX, fromY, x, y) - farthest());
    }
}
