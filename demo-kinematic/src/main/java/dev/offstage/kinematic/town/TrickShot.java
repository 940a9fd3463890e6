package dev.offstage.kinematic.town;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectId;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.plan.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A throw that is being tried, and the props that are put in its way. It flies as the game would fly it, to within a
 * pixel, and fails for good when it nears anything that stands already. Nothing is built until {@link #build}.
 */
final class TrickShot {
    private static final double TICK = 1.0 / 60;
    private static final double FASTEST = 900;

    /** Ticks of free flight before a machine may take it. */
    private static final int LAST_STRETCH = 24;

    private record Step(Lot lot, double x, double y) {}

    /** An object that the shot may pass through {@code near} only once. */
    private record Prop(Lot lot, Shape shape, Part part, Box near) {}

    final Spot from;
    private final Ground ground;
    private final double angle;
    private final double speed;
    private final boolean roams;
    private final List<Step> path = new ArrayList<>();
    private final List<Prop> props = new ArrayList<>();

    private Lot lot;
    private double x;
    private double y;
    private double vx;
    private double vy;
    private boolean failed;
    private int lastPropAt;

    /** The margin of its own machine, until it has left that. */
    private @Nullable Box home;

    private @Nullable Box windy;
    private Point wind = new Point(0, 0);

    /** A shot fails at its lot's edge unless it {@code roams}. */
    TrickShot(Ground ground, Spot from, double angle, double speed, boolean roams) {
        this.ground = ground;
        this.from = from;
        this.angle = angle;
        this.speed = speed;
        this.roams = roams;
        lot = from.lot();
        home = from.box().grown(Ground.CLEARANCE + Ground.CELL);
        moveTo(from.box().centre(), Point.polar(angle, speed));
    }

    /** The lob that is at {@code target} after so many ticks. */
    static TrickShot towards(Ground ground, Spot from, Point target, int ticks) {
        double seconds = ticks * TICK;
        double vx = (target.x() - from.box().centre().x()) / seconds;
        double vy = (target.y() - from.box().centre().y()) / seconds - from.lot().theme.gravity * seconds / 2;
        Point velocity = new Point(vx, vy);
        return new TrickShot(ground, from, Math.rint(degrees(velocity) * 10) / 10, Math.rint(length(velocity)), false);
    }

    static double degrees(Point vector) {
        return StrictMath.atan2(vector.y(), vector.x()) * (180 / Math.PI);
    }

    static double length(Point vector) {
        return Math.sqrt(vector.x() * vector.x() + vector.y() * vector.y());
    }

    /** A new shot from the same machine, so many degrees off this one's aim. */
    TrickShot turned(double degrees) {
        return new TrickShot(ground, from, angle + degrees, speed, roams);
    }

    TrickShot copy() {
        TrickShot copy = turned(0);
        copy.path.addAll(path);
        copy.props.addAll(props);
        copy.lot = lot;
        copy.moveTo(position(), velocity());
        copy.failed = failed;
        copy.lastPropAt = lastPropAt;
        copy.home = home;
        copy.windy = windy;
        copy.wind = wind;
        return copy;
    }

    Lot lot() {
        return lot;
    }

    Point position() {
        return new Point(x, y);
    }

    Point velocity() {
        return new Point(vx, vy);
    }

    int ticks() {
        return path.size();
    }

    boolean isFlying() {
        return !failed;
    }

    /** Fails unless something holds. */
    void require(boolean condition) {
        failed |= !condition;
    }

    Part.Machine aim(Part.Machine machine) {
        return machine.withAim(angle, speed);
    }

    void fly(int ticks) {
        for (int i = 0; i < ticks && !failed; i++) {
            step();
        }
    }

    /** Flies until it is about to enter the margin of something that stands in {@code box}. */
    void flyInto(Box box, int mostTicks) {
        Box margin = box.grown(Ground.CLEARANCE + Ground.CELL);
        while (!failed && !margin.contains(x + 2 * vx * TICK, y + 2 * vy * TICK)) {
            step();
            require(ticks() <= mostTicks);
        }
    }

    /** Flies until it is falling, and at {@code height} above its lot's floor or below. */
    void fallTo(double height) {
        require(!lot.isWeightless());
        while (!failed && (vy <= 0 || y < lot.floor() - height)) {
            step();
        }
    }

    /** Puts an object in its way. The caller sees to what that does to it. */
    void put(Shape shape, Part part) {
        if (failed) {
            return;
        }
        Box box = shape.bounds();
        require(ground.hasRoomFor(lot, box) && isClearOfProps(box));
        props.add(new Prop(lot, shape, part, box.grown(Ground.CLEARANCE)));
        lastPropAt = ticks();
    }

    /** The address that a prop in this lot will have, if {@code later} others are put there before it. */
    ObjectId addressIn(Lot there, int later) {
        int waiting = (int) props.stream().filter(prop -> prop.lot == there).count();
        return new ObjectId(there.name, there.nextId() + waiting + later);
    }

    void moveTo(Point position, Point velocity) {
        x = position.x();
        y = position.y();
        vx = velocity.x();
        vy = velocity.y();
    }

    void moveTo(Lot other, Point position, Point velocity) {
        lot = other;
        moveTo(position, velocity);
    }

    /** From now on it feels this acceleration in this box, which it must not have been in. */
    void feel(Box box, Point acceleration) {
        require(path.stream().noneMatch(step -> box.contains(step.x, step.y)));
        windy = box;
        wind = acceleration;
    }

    /** Whether it still flies, and has met each of its props once and its own machine never again. */
    boolean isSound() {
        return !failed
                && visits(from.box().grown(Ground.CLEARANCE)) <= 1
                && props.stream().allMatch(prop -> visits(prop.near) == 1);
    }

    boolean misses(Box box) {
        return visits(box.grown(Ground.CLEARANCE)) == 0;
    }

    /** Flies on, and ends at the last spot within so many ticks at which a machine of this size can take it. */
    Optional<Spot> land(int mostTicks, int size) {
        if (failed) {
            return Optional.empty();
        }
        fly(mostTicks);
        failed = false;
        for (int i = ticks() - 1; i >= lastPropAt + LAST_STRETCH; i -= 3) {
            Step step = path.get(i);
            double onFloor = step.lot.floor() - size / 2.0;
            boolean low = !step.lot.isWeightless() && Math.abs(step.y - onFloor) < size / 3.0;
            Spot spot = Spot.around(step.lot, step.x, low ? onFloor : step.y, size);
            if (spot.isFree(ground) && isClearOfProps(spot.box().grown(Ground.CLEARANCE))) {
                path.subList(i + 1, ticks()).clear();
                boolean sound = isSound() && visits(spot.box().grown(Ground.CLEARANCE)) == 1;
                return sound ? Optional.of(spot) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** Builds its props, and keeps later objects out of its way. */
    void build() {
        props.forEach(prop -> ground.build(prop.lot, "", prop.shape, prop.part));
        keepClear();
    }

    void keepClear() {
        path.forEach(step -> ground.markFlown(step.x, step.y));
    }

    private void step() {
        boolean blown = windy != null && windy.contains(x, y);
        double ax = blown ? wind.x() : 0;
        double ay = lot.theme.gravity + (blown ? wind.y() : 0);
        double dx = (vx + ax * TICK / 2) * TICK;
        double dy = (vy + ay * TICK / 2) * TICK;
        vx += ax * TICK;
        vy += ay * TICK;
        Lot next = lot.bounds.contains(x + dx, y + dy) ? lot : roams ? ground.lotAt(x + dx, y + dy) : null;
        if (next == null) {
            failed = true;
            return;
        }
        if (next != lot) {
            // The rest of the tick is spent under the next room's gravity. A corner would bring in a third room.
            Box old = lot.bounds;
            boolean sideways = next.bounds.y() == old.y();
            require(sideways || next.bounds.x() == old.x());
            double before = sideways
                    ? ((dx > 0 ? old.right() : old.x()) - x) / dx
                    : ((dy > 0 ? old.bottom() : old.y()) - y) / dy;
            vy += (next.theme.gravity - lot.theme.gravity) * (1 - before) * TICK;
            require(Math.abs(sideways ? vx : vy) > 100);
            lot = next;
        }
        x += dx;
        y += dy;
        if (home != null && !home.contains(x, y)) {
            home = null;
        }
        require((home != null || !ground.isBuilt(x, y)) && vx * vx + vy * vy < FASTEST * FASTEST);
        path.add(new Step(lot, x, y));
    }

    private boolean isClearOfProps(Box box) {
        return !from.box().grown(2 * Ground.CLEARANCE).overlaps(box)
                && props.stream().noneMatch(prop -> prop.near.overlaps(box));
    }

    private int visits(Box box) {
        int visits = 0;
        boolean inside = false;
        for (Step step : path) {
            boolean now = box.contains(step.x, step.y);
            visits += now && !inside ? 1 : 0;
            inside = now;
        }
        return visits;
    }
}
