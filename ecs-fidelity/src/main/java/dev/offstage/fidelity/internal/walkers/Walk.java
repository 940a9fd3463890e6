package dev.offstage.fidelity.internal.walkers;

import com.artemis.Component;
import com.artemis.annotations.Fluid;
import dev.offstage.core.internal.tick.Scheduled;
import dev.offstage.core.state.Marked;
import dev.offstage.fidelity.internal.paths.Goal;
import dev.offstage.fidelity.internal.paths.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/** The component of a resident that has a place in its room. Its name and fields are in saves and digests. */
@Marked
@Fluid(exclude = true)
public final class Walk extends Component {

    /** Where it stands, or will when it arrives. */
    double x;

    double y;

    /** Effort per tick; 0 until it is first given one. */
    double speed;

    /** The way that it is on, or that it came by. */
    @Nullable
    Route route;

    boolean walking;
    int leg;

    /** The tick on which it set out or last changed its speed, and the effort that was behind it then. */
    long tick;

    double effort;

    /** What the game has yet to be told: a bit for each {@code WalkEvent}, by its ordinal. */
    int news;

    /** For Artemis. */
    public Walk() {}

    /** Returns a walk that begins a route on a tick. It belongs to no entity. */
    static Walk settingOut(Route route, Goal goal, long tick, double speed) {
        Walk walk = new Walk();
        walk.x = goal.within() == 0 ? goal.x() : route.x(route.last(route.lastLeg()));
        walk.y = goal.within() == 0 ? goal.y() : route.y(route.last(route.lastLeg()));
        walk.speed = speed;
        walk.route = route;
        walk.walking = true;
        walk.tick = tick;
        return walk;
    }

    /** Copies all but the events from another walk, and returns this. */
    Walk follow(Walk other) {
        x = other.x;
        y = other.y;
        speed = other.speed;
        route = other.route;
        walking = other.walking;
        leg = other.leg;
        tick = other.tick;
        effort = other.effort;
        return this;
    }

    /** Returns the tick on which one that is walking gets to its goal. */
    public long arrival() {
        return endOf(route().lastLeg());
    }

    public boolean isWalking() {
        return walking;
    }

    public double speed() {
        return speed;
    }

    /** Writes its place on the tick that movement has reached. */
    public void placeNow(long now, Vector2d out) {
        if (walking) {
            place((double) now, out);
        } else {
            standing(out);
        }
    }

    /** Writes the place of one that is not walking. */
    public void standing(Vector2d out) {
        out.set(x, y);
    }

    /** The route of one that is walking. */
    public Route route() {
        return Objects.requireNonNull(route);
    }

    /** The leg that movement has brought it to. */
    public int leg() {
        return leg;
    }

    /** The effort behind it on a tick, which may be past the end of its route. */
    public double effortAt(double at) {
        return at <= tick ? effort : effort + speed * (at - tick);
    }

    /** The leg that it is on at any tick. It goes through a door on the tick that it gets there. */
    public int legAt(double at) {
        double behind = effortAt(at);
        int found = leg;
        while (at > tick && found < route().lastLeg() && behind >= route().end(found)) {
            found++;
        }
        while (found > 0 && behind < route().end(found - 1)) {
            found--;
        }
        return found;
    }

    /** Writes its place on any tick, and returns the stable id of the room there; or 0 if it has no route, and so stays in its own. */
    public long place(double at, Vector2d out) {
        if (route == null) {
            out.set(x, y);
            return 0;
        }
        int on = legAt(at);
        route.place(on, effortAt(at), out);
        return route.room(on);
    }

    public Vector2d velocity(double at, Vector2d out) {
        if (!walking) {
            return out.set(0, 0);
        }
        int on = legAt(at);
        int corner = route().place(on, effortAt(at), out);
        return corner == route().last(on) ? out.set(0, 0) : route().velocity(corner, speed, out);
    }

    /** For each leg from a tick on, its corners. The first is the place on that tick. */
    public List<List<Vector2dc>> path(double at) {
        List<List<Vector2dc>> lines = new ArrayList<>();
        for (int on = walking ? legAt(at) : 0; walking && on <= route().lastLeg(); on++) {
            Vector2d start = new Vector2d();
            int corner = route().place(on, lines.isEmpty() ? effortAt(at) : route().end(on - 1), start);
            List<Vector2dc> line = new ArrayList<>(List.of(start));
            while (corner != route().last(on)) {
                corner = Route.next(corner);
                if (corner != route().last(on) || !route().hasWait(on)) {
                    line.add(new Vector2d(route().x(corner), route().y(corner)));
                }
            }
            lines.add(line);
        }
        return lines;
    }

    /** The stable ids of the rooms of those legs. */
    public long[] rooms(double at) {
        return walking
                ? IntStream.rangeClosed(legAt(at), route().lastLeg())
                        .mapToLong(route()::room)
                        .toArray()
                : new long[0];
    }

    /** Returns the tick on which it gets to the end of a leg, or {@link Scheduled#NEVER} if no game runs that long. */
    public long endOf(int ofLeg) {
        double end = route().end(ofLeg);
        double ticks = (end - effort) / speed;
        if (ticks > 1e15) {
            return Scheduled.NEVER;
        }
        // The quotient is rounded, so correct it until it agrees with effortAt, which decides where the walker is.
        long at = tick + Math.max(1, (long) ticks);
        while (at > tick + 1 && effortAt((double) (at - 1)) >= end) {
            at--;
        }
        while (effortAt((double) at) < end) {
            at++;
        }
        return at;
    }
}
