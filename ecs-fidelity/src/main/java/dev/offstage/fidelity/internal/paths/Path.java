package dev.offstage.fidelity.internal.paths;

/** A way across one room. Its <em>effort</em> is its length, with each segment multiplied by its cost. Immutable. */
final class Path {
    /** In place of a way where there is none. */
    static final Path NONE = new Path(new double[] {0, 0, Double.POSITIVE_INFINITY});

    /** The x, the y and the effort so far of each corner, with both ends. */
    final double[] corners;

    final double effort;

    Path(double[] corners) {
        this.corners = corners;
        effort = corners[corners.length - 1];
    }

    boolean exists() {
        return effort != Double.POSITIVE_INFINITY;
    }

    double endX() {
        return corners[corners.length - 3];
    }

    double endY() {
        return corners[corners.length - 2];
    }
}
