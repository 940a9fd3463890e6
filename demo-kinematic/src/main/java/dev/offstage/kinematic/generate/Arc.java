package dev.offstage.kinematic.generate;

import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.RoomPlan;
import java.util.List;
import java.util.stream.IntStream;

/** A throw under the default gravity, which reaches {@code to} after {@code seconds}. */
record Arc(Point from, Point to, double seconds) {
    private static final double GRAVITY = RoomPlan.DEFAULT_GRAVITY;
    private static final int SAMPLES = 120;

    /** The throw that peaks at {@code apexY}, which must be above both ends. */
    static Arc over(Point from, Point to, double apexY) {
        return new Arc(from, to, fall(from.y() - apexY) + fall(to.y() - apexY));
    }

    /** The seconds that it takes to fall so far from rest. */
    static double fall(double height) {
        return Math.sqrt(2 * height / GRAVITY);
    }

    /** The machine, aimed along this arc with numbers as short as a person would type. */
    Part.Machine aim(Part.Machine machine) {
        Point velocity = velocity();
        double angle = StrictMath.atan2(velocity.y(), velocity.x()) * (180 / Math.PI);
        double speed = StrictMath.hypot(velocity.x(), velocity.y());
        return machine.withAim(Math.rint(angle * 100) / 100, Math.rint(speed * 10) / 10);
    }

    /** Points along the way, at most a dozen pixels apart. */
    List<Point> path() {
        Point velocity = velocity();
        return IntStream.rangeClosed(0, SAMPLES)
                .mapToDouble(sample -> seconds * sample / SAMPLES)
                .mapToObj(t -> from.plus(velocity.x() * t, (velocity.y() + GRAVITY * t / 2) * t))
                .toList();
    }

    private Point velocity() {
        return new Point((to.x() - from.x()) / seconds, (to.y() - from.y()) / seconds - GRAVITY * seconds / 2);
    }
}
