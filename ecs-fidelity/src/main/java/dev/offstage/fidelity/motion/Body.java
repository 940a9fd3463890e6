package dev.offstage.fidelity.motion;

import org.joml.Vector2d;
import org.joml.Vector2dc;

/**
 * The whole state of something in flight, in its room's coordinates. Mutable, so that one instance can serve every
 * launch and query: the library copies bodies and never keeps yours. It is not thread-safe, and checks nothing: numbers
 * that are not finite are refused at launch.
 *
 * <p>Lengths are in the layout's units, such as pixels or metres, and angles are in degrees.
 */
public final class Body {
    /** The x of the centre. */
    public double x;
    /** The y of the centre. */
    public double y;
    /** The velocity along x, in the motion's units: for {@code Ballistics}, per second. */
    public double vx;
    /** The velocity along y, in the motion's units. */
    public double vy;
    /** The radius of the circle that collides. */
    public double radius;
    /** The motion's own state, such as a waypoint or a kind of mover. Leave it 0 for {@code Ballistics}. */
    public long data;

    /** A point at the origin, at rest. */
    public Body() {}

    /** Sets the centre. */
    public Body at(double x, double y) {
        this.x = x;
        this.y = y;
        return this;
    }

    /** Sets the centre. */
    public Body at(Vector2dc centre) {
        return at(centre.x(), centre.y());
    }

    /** Sets the velocity. {@link #getVelocity} reads it. */
    public Body velocity(Vector2dc velocity) {
        return velocity(velocity.x(), velocity.y());
    }

    /** Sets the velocity. */
    public Body velocity(double vx, double vy) {
        this.vx = vx;
        this.vy = vy;
        return this;
    }

    /** Sets the velocity by its angle from the x axis towards the y axis. The same on every JVM; exact on the axes. */
    public Body aim(double degrees, double speed) {
        return velocity(speed, 0).turn(degrees);
    }

    /** Turns the velocity from the x axis towards the y axis. The same on every JVM; exact for right angles. */
    public Body turn(double degrees) {
        double angle = degrees % 360;
        double cos = StrictMath.cos(angle * (Math.PI / 180));
        double sin = StrictMath.sin(angle * (Math.PI / 180));
        if (angle % 90 == 0) {
            cos = Math.rint(cos);
            sin = Math.rint(sin);
        }
        // Adding 0 turns -0 into 0, which is a different memo key.
        return velocity(vx * cos - vy * sin + 0.0, vx * sin + vy * cos + 0.0);
    }

    /** Sets the radius. */
    public Body radius(double radius) {
        this.radius = radius;
        return this;
    }

    /** Sets the motion's own state. */
    public Body data(long data) {
        this.data = data;
        return this;
    }

    /** Copies every field of {@code other}. */
    public Body set(Body other) {
        return at(other.x, other.y)
                .velocity(other.vx, other.vy)
                .radius(other.radius)
                .data(other.data);
    }

    /** Writes the centre into {@code out}, and returns it. */
    public Vector2d position(Vector2d out) {
        return out.set(x, y);
    }

    /** Writes the velocity into {@code out}, and returns it. */
    public Vector2d getVelocity(Vector2d out) {
        return out.set(vx, vy);
    }

    /** Whether every field is the same, bit for bit. */
    public boolean sameAs(Body other) {
        return same(x, other.x)
                && same(y, other.y)
                && same(vx, other.vx)
                && same(vy, other.vy)
                && same(radius, other.radius)
                && data == other.data;
    }

    private static boolean same(double a, double b) {
        return Double.doubleToRawLongBits(a) == Double.doubleToRawLongBits(b);
    }

    @Override
    public String toString() {
        return "Body[at " + x + ", " + y + ", velocity " + vx + ", " + vy + ", radius " + radius + ", data " + data
                + "]";
    }
}
