package dev.offstage.fidelity.ballistics;

import dev.offstage.OffstageException;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;

/**
 * Circles under gravity, among the walls, mirrors, force fields and sensors of a {@link Layout}. Velocities are in
 * units per second. It keeps no state, so worlds and threads may share one.
 *
 * <p>In free flight a body is on its parabola at every tick. Each move is swept, so nothing is passed through at any
 * speed. A body stops at a sensor or the room's edge, and makes up the rest of that tick in its next step. One that no
 * longer bounces slides with a friction of 0.2, and comes to rest. Speed is clamped to {@link #MAX_SPEED}, and a step
 * ends after 16 bounces.
 *
 * <p>Of several sensors, the earliest contact wins, and then the lowest slot. A body does enter a sensor that it overlaps as
 * it comes in over the room's edge. It meets only the obstacles of the room that its centre is in, so a mirror just beyond
 * the edge turns it back when its centre crosses, and not when its rim does.
 */
public final class Ballistics implements Motion<Layout> {
    /** The highest speed, in units per second. */
    public static final double MAX_SPEED = 1e6;

    private static final int MAX_BOUNCES = 16;
    private static final double FRICTION = 0.2;

    /** A supported body that moves less than this in a step has stopped. */
    private static final double STILL = 1e-6;

    // Body.data: the low 32 bits are a float, the share of a tick still owed. This bit says it just crossed an edge.
    private static final long ENTERING = 1L << 32;

    private final double tickSeconds;

    /** Ballistics at 60 ticks a second. */
    public Ballistics() {
        this(60);
    }

    /**
     * Ballistics for a game with this many ticks a second. It never reads {@code world.delta}.
     *
     * @throws OffstageException if the rate is below 1
     */
    public Ballistics(int ticksPerSecond) {
        if (ticksPerSecond < 1) {
            throw new OffstageException("Ballistics needs 1 tick a second or more, not " + ticksPerSecond + ".");
        }
        tickSeconds = 1.0 / ticksPerSecond;
    }

    @Override
    public Class<Layout> layoutType() {
        return Layout.class;
    }

    @Override
    public void step(Layout layout, Body body, Step step) {
        clampSpeed(body);
        if ((body.data & ENTERING) != 0 && Edges.turnsBack(layout, body)) {
            body.data = owed(tickSeconds) | ENTERING;
            step.exit();
            return;
        }
        double ax = layout.gravityX;
        double ay = layout.gravityY;
        BroadPhase broad = layout.broadPhase();
        for (int word = broad.firstField / 64;
                broad.firstField < layout.obstacles.length && word < broad.words;
                word++) {
            for (long near = broad.near(word, body.x, body.y, body.x, body.y); near != 0; near &= near - 1) {
                int index = 64 * word + Long.numberOfTrailingZeros(near);
                if (index >= broad.firstField && acts(layout.obstacles[index], body, step)) {
                    ax += layout.obstacles[index].ax();
                    ay += layout.obstacles[index].ay();
                }
            }
        }
        move(layout, body, step, ax, ay);
    }

    @Override
    public int coast(Layout layout, Body body, int most) {
        return body.data == 0 ? FreeFall.coast(layout, body, tickSeconds, most) : 0;
    }

    private static boolean acts(Obstacle field, Body body, Step step) {
        return field.shape().encloses(body.x, body.y)
                && (field.on() >= field.period() || step.phase(field.period()) < field.on());
    }

    /** Moves along the parabola's chord from contact to contact until the tick is used up. */
    private void move(Layout layout, Body body, Step step, double pullX, double pullY) {
        double owed = Float.intBitsToFloat((int) body.data);
        double seconds = tickSeconds * (owed > 0 && owed <= 1 ? 1 + owed : 1);
        boolean entering = (body.data & ENTERING) != 0;
        body.data = 0;
        double startX = body.x;
        double startY = body.y;
        double ax = pullX;
        double ay = pullY;
        double supportX = 0; // The normal of the side that the body is sliding on, if any.
        double supportY = 0;

        double travelled = 0;
        int bounces = 0;
        for (; bounces < MAX_BOUNCES; bounces++) {
            double dx = (body.vx + 0.5 * ax * seconds) * seconds;
            double dy = (body.vy + 0.5 * ay * seconds) * seconds;
            long contact = Sweep.first(layout, body, dx, dy, entering);
            double hit = Sweep.time(layout, contact, body, dx, dy);
            double exitX = Edges.exit(body.x, dx, layout.width);
            double exitY = Edges.exit(body.y, dy, layout.height);
            double exit = exitX < exitY ? exitX : exitY;
            double time = hit < exit ? hit : exit;
            travelled += (Math.abs(dx) + Math.abs(dy)) * (time > 1 ? 1 : time);
            if (time > 1) {
                advance(body, dx, dy, ax * seconds, ay * seconds, 1);
                break;
            }
            advance(body, dx, dy, ax * seconds, ay * seconds, time);
            seconds *= 1 - time;
            entering = false;
            if (exit < hit) {
                body.x = exitX == exit ? Edges.beyond(body.x, layout.width) : body.x;
                body.y = exitY == exit ? Edges.beyond(body.y, layout.height) : body.y;
                body.data = owed(seconds) | ENTERING;
                step.exit();
                return;
            }
            Obstacle obstacle = Sweep.obstacle(layout, contact);
            if (obstacle.kind() == Obstacle.Kind.WALL) {
                step.destroy();
                return;
            }
            double nx = Sweep.hasSide(contact) ? Sweep.normal(layout, contact, body, 0) : 0;
            double ny = Sweep.hasSide(contact) ? Sweep.normal(layout, contact, body, 1) : 0;
            if (obstacle.kind() == Obstacle.Kind.SENSOR) {
                body.at(body.x - 2 * Sweep.MARGIN * nx, body.y - 2 * Sweep.MARGIN * ny);
                body.data = owed(seconds);
                step.touch(obstacle.slot());
                return;
            }

            double approach = -(body.vx * nx + body.vy * ny);
            double press = -(pullX * nx + pullY * ny);
            double rebound = approach < 0 ? -approach : approach * obstacle.restitution();
            // A hop too short to outlast two ticks becomes a slide.
            boolean slides = press > 0 && rebound <= press * tickSeconds;
            double change = approach + (slides ? 0 : rebound);
            body.velocity(body.vx + change * nx, body.vy + change * ny);
            clampSpeed(body);
            if (isWedged(body, pullX, pullY, supportX, supportY, nx, ny)) {
                body.velocity(0, 0);
                break;
            }
            if (slides && seconds > 0) {
                double along = slide(body.vy * nx - body.vx * ny, pullY * nx - pullX * ny, press, seconds);
                ax = -along * ny;
                ay = along * nx;
                supportX = nx;
                supportY = ny;
            } else {
                ax = pullX;
                ay = pullY;
            }
        }
        // It has stopped if it went nowhere, either lying on something or jammed in a gap of its own width.
        boolean held = bounces == MAX_BOUNCES || ((supportX != 0 || supportY != 0) && isSlow(body, pullX, pullY));
        if (held && travelled < STILL) {
            body.at(startX, startY).velocity(0, 0);
        }
    }

    private static void advance(Body body, double dx, double dy, double dvx, double dvy, double share) {
        body.x += dx * share;
        body.y += dy * share;
        body.vx += dvx * share;
        body.vy += dvy * share;
    }

    /** The acceleration along a side, after friction, which can stop a body but not turn it back. */
    private static double slide(double speed, double pull, double press, double seconds) {
        double toStop = speed / seconds + pull;
        return pull - Math.copySign(Math.min(Math.abs(toStop), FRICTION * press), toStop);
    }

    /** Whether a slow body is pulled into the corner between two sides with the normals a and b. */
    private boolean isWedged(Body body, double pullX, double pullY, double ax, double ay, double bx, double by) {
        double corner = ax * by - ay * bx;
        double onA = (pullY * bx - pullX * by) * corner;
        double onB = (pullX * ay - pullY * ax) * corner;
        return Math.abs(corner) > STILL && onA >= 0 && onB >= 0 && isSlow(body, pullX, pullY);
    }

    /** Whether the body is no faster than two ticks of the pull would make it. */
    private boolean isSlow(Body body, double pullX, double pullY) {
        return body.vx * body.vx + body.vy * body.vy <= 4 * (pullX * pullX + pullY * pullY) * tickSeconds * tickSeconds;
    }

    /** At most one tick is owed, or a loop of portals would run up a debt without end. */
    private long owed(double seconds) {
        return Float.floatToRawIntBits((float) Math.min(1, seconds / tickSeconds));
    }

    private static void clampSpeed(Body body) {
        if (body.vx * body.vx + body.vy * body.vy > MAX_SPEED * MAX_SPEED) {
            double scale = MAX_SPEED / StrictMath.hypot(body.vx, body.vy);
            body.velocity(body.vx * scale, body.vy * scale);
        }
    }

    /** An elastic bounce, if the two are closing. Mass goes with the square of the radius. */
    @Override
    public boolean collide(Body first, Body second) {
        double nx = second.x - first.x;
        double ny = second.y - first.y;
        double closing = (first.vx - second.vx) * nx + (first.vy - second.vy) * ny;
        double firstMass = first.radius * first.radius;
        double secondMass = second.radius * second.radius;
        double divisor = (nx * nx + ny * ny) * (firstMass + secondMass);
        if (closing <= 0 || divisor == 0) {
            return false;
        }
        double impulse = 2 * closing / divisor;
        first.velocity(first.vx - impulse * secondMass * nx, first.vy - impulse * secondMass * ny);
        second.velocity(second.vx + impulse * firstMass * nx, second.vy + impulse * firstMass * ny);
        return true;
    }
}
