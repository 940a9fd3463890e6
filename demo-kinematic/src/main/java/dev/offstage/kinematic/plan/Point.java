package dev.offstage.kinematic.plan;

/** A position or a direction, in pixels with y down. */
public record Point(double x, double y) {
    public Point {
        x += 0.0; // -0 and 0 must give one digest
        y += 0.0;
    }

    /** A vector of the given length, {@code degrees} clockwise from the right. */
    public static Point polar(double degrees, double length) {
        return new Point(length * cos(degrees), length * sin(degrees));
    }

    /** The same on every machine, and exact at right angles. */
    public static double cos(double degrees) {
        return degrees % 90 == 0 ? Math.rint(StrictMath.cos(radians(degrees))) + 0.0 : StrictMath.cos(radians(degrees));
    }

    /** The same on every machine, and exact at right angles. */
    public static double sin(double degrees) {
        return degrees % 90 == 0 ? Math.rint(StrictMath.sin(radians(degrees))) + 0.0 : StrictMath.sin(radians(degrees));
    }

    private static double radians(double degrees) {
        return degrees * (Math.PI / 180);
    }

    public Point plus(double dx, double dy) {
        return new Point(x + dx, y + dy);
    }

    /** Turned clockwise about the origin. */
    public Point rotated(double degrees) {
        if (degrees == 0) {
            return this;
        }
        double cos = cos(degrees);
        double sin = sin(degrees);
        return new Point(x * cos - y * sin, x * sin + y * cos);
    }
}
