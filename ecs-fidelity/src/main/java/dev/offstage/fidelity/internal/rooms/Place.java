package dev.offstage.fidelity.internal.rooms;

/** Where a room lies in the world. One without a width lies nowhere, and borders on none. */
public record Place(double x, double y, double width, double height) {
    public static final Place NOWHERE = new Place(0, 0, 0, 0);

    /** Rooms this close share an edge, whatever rounding did to their places. */
    static final double TOUCHING = 1e-7;

    double right() {
        return x + width;
    }

    double bottom() {
        return y + height;
    }

    /** Whether the two overlap, or share an edge or a corner. */
    boolean touches(Place other) {
        return other.x <= right() + TOUCHING
                && x <= other.right() + TOUCHING
                && other.y <= bottom() + TOUCHING
                && y <= other.bottom() + TOUCHING;
    }
}
