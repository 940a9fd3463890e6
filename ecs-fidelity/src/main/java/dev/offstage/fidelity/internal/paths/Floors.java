package dev.offstage.fidelity.internal.paths;

import dev.offstage.OffstageException;
import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.walking.PathFinder;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/** Asks the game's path finder for paths, and is its only caller. It checks each answer, and remembers it under the floor's index. */
final class Floors {
    private static final double MAX_COST = 1e6;

    private static final class KnownPath extends MemoEntry {
        final Path path;

        KnownPath(MemoEntry key, Path path) {
            super(key);
            this.path = path;
        }

        @Override
        long bytes() {
            return super.bytes() + 40 + (long) Double.BYTES * path.corners.length;
        }
    }

    private final PathFinder<Object> finder;
    private final int user;
    private final PathMemo memo;
    private long searches;

    @SuppressWarnings("unchecked") // Rooms admit only floors of the finder's own type.
    Floors(PathFinder<?> finder, int user, PathMemo memo) {
        this.finder = (PathFinder<Object>) finder;
        this.user = user;
        this.memo = memo;
    }

    /** How often the finder has been asked. */
    long searches() {
        return searches;
    }

    /** Returns the number that a room's floor shares with its equals, or -1 if it has none. */
    long indexOf(RoomNode room) {
        return room.layoutIndex(user);
    }

    boolean canStandAt(RoomNode room, double x, double y) {
        return path(room, x, y, x, y).exists();
    }

    /** The finder's quick test: false only if there is no path. */
    boolean mayReach(RoomNode room, double x, double y, double toX, double toY, double within) {
        Object floor = room.layout(user);
        return floor != null
                && (isWithin(x, y, toX, toY, within)
                        || finder.mayReach(floor, new Vector2d(x, y), new Vector2d(toX, toY), within));
    }

    /** Returns the path from a point of a goal's room to that goal. */
    Path pathTo(Goal goal, double x, double y) {
        RoomNode room = goal.room();
        if (goal.within() == 0) {
            return canStandAt(room, goal.x(), goal.y()) ? path(room, x, y, goal.x(), goal.y()) : Path.NONE;
        }
        Path path = path(room, x, y, goal.x(), goal.y(), goal.within());
        if (path.exists() && Points.distance(path.endX(), path.endY(), goal.x(), goal.y()) > goal.farthest()) {
            throw new OffstageException(
                    "In room " + room.name + ", " + finder.getClass().getName() + " gave a way that ends at "
                            + path.endX() + ", " + path.endY() + ", which is not within " + goal.within() + " of "
                            + goal.x() + ", "
                            + goal.y() + ". Have findWithin return the place to stop at as its last corner.");
        }
        return path;
    }

    /** Returns a leg's path, from a point to the doorway that ends it or else to the goal. */
    Path pathOn(double x, double y, @Nullable Doorway out, Goal goal) {
        return out == null ? pathTo(goal, x, y) : path(out.from, x, y, out.x, out.y);
    }

    Path path(RoomNode room, double x, double y, double toX, double toY) {
        return path(room, x, y, toX, toY, 0);
    }

    private Path path(RoomNode room, double x, double y, double toX, double toY, double within) {
        Object floor = room.layout(user);
        if (floor == null) {
            return Path.NONE;
        }
        if (isWithin(x, y, toX, toY, within)) {
            return new Path(new double[] {x, y, 0});
        }
        MemoEntry key =
                new MemoEntry(MemoEntry.Sort.PATH, indexOf(room), x, y, 0, toX, toY, Double.doubleToLongBits(within));
        if (memo.get(key) instanceof KnownPath known) {
            return known.path;
        }
        searches++;
        List<? extends Vector2dc> corners = within == 0
                ? finder.find(floor, new Vector2d(x, y), new Vector2d(toX, toY))
                : finder.findWithin(floor, new Vector2d(x, y), new Vector2d(toX, toY), within);
        Path path = Path.NONE;
        if (corners != null) {
            List<Vector2dc> points = new ArrayList<>(corners);
            if (within == 0) {
                points.add(new Vector2d(toX, toY));
            }
            path = measure(room, floor, new Vector2d(x, y), points);
        }
        memo.put(new KnownPath(key, path));
        return path;
    }

    private static boolean isWithin(double x, double y, double toX, double toY, double within) {
        return within > 0 && Points.distance(x, y, toX, toY) <= within;
    }

    private Path measure(RoomNode room, Object floor, Vector2dc from, List<Vector2dc> points) {
        DoubleArrayList path = DoubleArrayList.of(from.x(), from.y(), 0);
        Vector2dc last = from;
        double effort = 0;
        for (Vector2dc point : points) {
            double dx = point.x() - last.x();
            double dy = point.y() - last.y();
            if (dx == 0 && dy == 0) {
                continue;
            }
            double cost = Points.isInRange(point) ? finder.cost(floor, last, point) : 1;
            if (!Points.isInRange(point) || !(cost >= 1 && cost <= MAX_COST)) {
                throw new OffstageException("In room " + room.name + ", "
                        + finder.getClass().getName() + " gave a corner at "
                        + point.x() + ", " + point.y() + " with a cost of " + cost + ". Keep corners within ±1e9, and"
                        + " costs from 1 to 1,000,000.");
            }
            effort += cost * Math.sqrt(dx * dx + dy * dy);
            path.add(point.x() + 0.0);
            path.add(point.y() + 0.0);
            path.add(effort);
            last = point;
        }
        return new Path(path.toDoubleArray());
    }
}
