package dev.offstage.kinematic.generate;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.RoomPlan;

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

    /** Whether it passes through the box when it is shifted to the right. It tries points at most a dozen pixels apart. */
    boolean crosses(Box box, double shift) {
        Point velocity = velocity();
        for (int sample = 0; sample <= SAMPLES; sample++) {
            double t = seconds * sample / SAMPLES;
            if (box.contains(from.x() + velocity.x() * t + shift, from.y() + (velocity.y() + GRAVITY * t / 2) * t)) {
                return true;
            }
        }
        return false;
    }

    private Point velocity() {
        return new Point((to.x() - from.x()) / seconds, (to.y() - from.y()) / seconds - GRAVITY * seconds / 2);
    }
}
