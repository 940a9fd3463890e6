package dev.offstage.fidelity.internal.paths;

import dev.offstage.core.state.Immutable;
import dev.offstage.fidelity.internal.rooms.Doorway;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.joml.Vector2d;

/**
 * A walker's whole way: a <em>leg</em> in each room, which ends at a door or at the goal. A place on it is named by the
 * effort from its start. This is logical state, so its name and fields are in saves and digests.
 */
@Immutable
public final class Route {
    // A leg's numbers: the stable ids of its room and of the door that ends it, or 0; where its last corner is;
    // and the bits of the effort there, so that a walker whom nobody asks about never fetches a corner.
    private static final int ROOM = 0;
    private static final int DOOR = 1;
    private static final int LAST = 2;
    private static final int END = 3;
    private static final int LEG = 4;

    // A corner's numbers.
    private static final int X = 0;
    private static final int Y = 1;
    private static final int EFFORT = 2;
    private static final int CORNER = 3;

    private final long[] legs;
    private final double[] corners;

    private Route(long[] legs, double[] corners) {
        this.legs = legs;
        this.corners = corners;
    }

    /** Joins the paths from a walker through doorways to a goal. */
    static Route of(Traveller who, List<Doorway> doorways, Goal goal, Floors floors) {
        long[] legs = new long[LEG * (doorways.size() + 1)];
        DoubleArrayList all = new DoubleArrayList();
        double effort = 0;
        for (int leg = 0; leg <= doorways.size(); leg++) {
            Doorway in = leg == 0 ? null : doorways.get(leg - 1);
            Doorway out = leg < doorways.size() ? doorways.get(leg) : null;
            double x = in == null ? who.x : in.toX;
            double y = in == null ? who.y : in.toY;
            Path path = floors.pathOn(x, y, out, goal);
            for (int i = 0; i < path.corners.length; i++) {
                all.add(i % CORNER == EFFORT ? effort + path.corners[i] : path.corners[i]);
            }
            effort += path.effort;
            double wait = out == null ? 0 : who.waitFor(out, leg == 0);
            if (wait > 0) {
                effort += wait;
                all.addAll(DoubleArrayList.of(path.endX(), path.endY(), effort));
            }
            legs[LEG * leg + ROOM] = (in == null ? who.room : in.to).stableId();
            legs[LEG * leg + DOOR] = out == null ? 0 : out.stableId();
            legs[LEG * leg + LAST] = (long) all.size() - CORNER;
            legs[LEG * leg + END] = Double.doubleToRawLongBits(effort);
        }
        return new Route(legs, all.toDoubleArray());
    }

    /**
     * Returns this route with what is left of each wait multiplied by a factor for its leg, or itself if all factors are 1.
     *
     * @param behind the effort up to which nothing changes, which lies on {@code fromLeg}
     */
    public Route withWaitsScaled(int fromLeg, double behind, IntToDoubleFunction factor) {
        Route scaled = this;
        double shift = 0;
        for (int leg = fromLeg; leg <= lastLeg(); leg++) {
            double added =
                    hasWait(leg) ? (end(leg) - Math.max(behind, waitStart(leg))) * (factor.applyAsDouble(leg) - 1) : 0;
            if (shift != 0 || added != 0) {
                scaled = scaled == this ? new Route(legs.clone(), corners.clone()) : scaled;
                double least = leg == fromLeg ? 0 : scaled.end(leg - 1);
                for (int corner = first(leg); corner <= last(leg); corner += CORNER) {
                    // Rounding must not put a corner before the last.
                    least = Math.max(least, effort(corner) + (corner == last(leg) ? shift + added : shift));
                    scaled.corners[corner + EFFORT] = least;
                }
                scaled.legs[LEG * leg + END] = Double.doubleToRawLongBits(least);
                shift += added;
            }
        }
        return scaled;
    }

    /** Whether a leg ends with a wait at its door: a last segment that has effort and no length. */
    public boolean hasWait(int leg) {
        int last = last(leg);
        return last > first(leg) && x(last) == x(last - CORNER) && y(last) == y(last - CORNER);
    }

    /** The effort at which the wait of a leg that has one begins. */
    public double waitStart(int leg) {
        return effort(last(leg) - CORNER);
    }

    /** The stable id of the door that ends a leg, or 0 for the last. */
    public long door(int leg) {
        return legs[LEG * leg + DOOR];
    }

    public int lastLeg() {
        return legs.length / LEG - 1;
    }

    /** The stable id of a leg's room. */
    public long room(int leg) {
        return legs[LEG * leg + ROOM];
    }

    /** Whether this leg or a later one has the room or the door with this stable id. */
    public boolean passes(long stableId, int fromLeg) {
        for (int at = LEG * fromLeg; at < legs.length; at += LEG) {
            if (legs[at + ROOM] == stableId || legs[at + DOOR] == stableId) {
                return true;
            }
        }
        return false;
    }

    /** The effort at which a leg ends. */
    public double end(int leg) {
        return Double.longBitsToDouble(legs[LEG * leg + END]);
    }

    /** A leg's first corner. */
    private int first(int leg) {
        return leg == 0 ? 0 : next(last(leg - 1));
    }

    /** A leg's last corner. Corners are numbered in steps that only {@link #next} knows. */
    public int last(int leg) {
        return (int) legs[LEG * leg + LAST];
    }

    public static int next(int corner) {
        return corner + CORNER;
    }

    public double x(int corner) {
        return corners[corner + X];
    }

    public double y(int corner) {
        return corners[corner + Y];
    }

    public double effort(int corner) {
        return corners[corner + EFFORT];
    }

    /** Writes the place on a leg that an effort leads to, and returns the last corner before or at it. */
    public int place(int leg, double effort, Vector2d out) {
        int corner = cornerAt(leg, effort);
        if (corner == last(leg)) {
            out.set(x(corner), y(corner));
        } else {
            int next = next(corner);
            double share = (effort - effort(corner)) / (effort(next) - effort(corner));
            out.set(x(corner) + (x(next) - x(corner)) * share, y(corner) + (y(next) - y(corner)) * share);
        }
        return corner;
    }

    /** Writes how far a tick takes a walker on the segment from a corner, which is not the last of its leg. */
    public Vector2d velocity(int corner, double speed, Vector2d out) {
        int next = next(corner);
        double share = speed / (effort(next) - effort(corner));
        return out.set((x(next) - x(corner)) * share, (y(next) - y(corner)) * share);
    }

    /** Whether a leg is this path, up to any wait at its end. */
    boolean follows(int leg, Path path) {
        int first = first(leg);
        double behind = leg == 0 ? 0 : end(leg - 1);
        boolean same = path.corners.length == last(leg) - first + (hasWait(leg) ? 0 : CORNER);
        for (int i = 0; same && i < path.corners.length; i++) {
            same = corners[first + i] == (i % CORNER == EFFORT ? behind + path.corners[i] : path.corners[i]);
        }
        return same;
    }

    long bytes() {
        return (long) Long.BYTES * (legs.length + corners.length);
    }

    private int cornerAt(int leg, double effort) {
        int low = first(leg) / CORNER;
        for (int high = last(leg) / CORNER; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (effort(CORNER * middle) <= effort) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return CORNER * low;
    }
}
