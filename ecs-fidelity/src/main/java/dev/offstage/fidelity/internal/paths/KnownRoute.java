package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A route that a search found, with everything that the result depends on. */
final class KnownRoute extends MemoEntry {
    /** Null if there is no way. */
    final @Nullable Route route;

    private final RoomNode fromRoom;
    private final RoomNode toRoom;
    private final double within;
    /** The walker's keys if the search met a lock, and otherwise null; its speed if it met a delay, and otherwise 0. */
    private final long @Nullable [] keys;

    private final double speed;
    private final long doorsAdded;

    /** The rooms that the search read, and side by side their numbers. */
    private final RoomView[] read;

    private final int[] rooms;
    private final long viewBytes;

    private final Doorway[] passed;

    // As in the search's result.
    private final double[] firstPaths;
    private final double[] lastPaths;

    private long checkedAt;

    KnownRoute(MemoEntry key, Traveller who, Goal goal, RouteSearch.Result found, Doorways all) {
        super(key);
        route = found.route();
        fromRoom = who.room;
        toRoom = goal.room();
        within = goal.within();
        keys = found.metLock() ? who.keys.clone() : null;
        speed = found.metDelay() ? who.speed : 0;
        read = found.read().toArray(new RoomView[0]);
        rooms = new int[read.length];
        Arrays.setAll(rooms, i -> read[i].number);
        viewBytes = found.viewBytes();
        passed = found.passed().toArray(new Doorway[0]);
        firstPaths = found.firstPaths().toDoubleArray();
        lastPaths = found.lastPaths().toDoubleArray();
        doorsAdded = all.added();
        checkedAt = all.revision();
    }

    /** Whether a search for this walker, between the same points, would find the same now. */
    boolean holds(Traveller who, Goal goal, Doorways all, Floors floors) {
        if (who.room != fromRoom
                || goal.room() != toRoom
                || goal.within() != within
                || doorsAdded != all.added()
                || (keys != null && !Arrays.equals(keys, who.keys))
                || (speed != 0 && speed != who.speed)) {
            return false;
        }
        if (checkedAt != all.revision()) {
            for (int i = 0; i < rooms.length; i++) {
                if (all.revisionOf(rooms[i]) > checkedAt
                        && (read[i].mayHaveImproved(all, floors) || !isIntactIn(read[i], goal, floors))) {
                    return false;
                }
            }
            checkedAt = all.revision();
        }
        return true;
    }

    /** It counts the views that its search was the first to read, which it may keep alive after their rooms have changed. */
    @Override
    long bytes() {
        return super.bytes()
                + 160
                + 8L * read.length
                + viewBytes
                + 4L * passed.length
                + (long) Double.BYTES * (firstPaths.length + lastPaths.length)
                + (keys == null ? 0 : 8L * keys.length)
                + (route == null ? 0 : route.bytes());
    }

    /** Whether the route is as it was in a room, and no other path that was tried there, from its start or to its goal, is quicker. */
    private boolean isIntactIn(RoomView view, Goal goal, Floors floors) {
        RoomNode room = view.room;
        boolean edited = view.hasOtherFloor(floors);
        for (int leg = 0; route != null && leg <= passed.length; leg++) {
            Doorway in = leg == 0 ? null : passed[leg - 1];
            Doorway out = leg < passed.length ? passed[leg] : null;
            if ((in == null ? fromRoom : in.to) == room
                    && ((out != null && !out.isOpen())
                            || (edited && !hasSamePath(route, leg, in, out, goal, floors)))) {
                return false;
            }
        }
        for (int i = 0; edited && room == fromRoom && i < firstPaths.length; i += 3) {
            if (floors.path(room, x, y, firstPaths[i], firstPaths[i + 1]).effort < firstPaths[i + 2]) {
                return false;
            }
        }
        for (int i = 0; edited && room == toRoom && i < lastPaths.length; i += 3) {
            if (floors.pathTo(goal, lastPaths[i], lastPaths[i + 1]).effort < lastPaths[i + 2]) {
                return false;
            }
        }
        return true;
    }

    private boolean hasSamePath(
            Route known, int leg, @Nullable Doorway in, @Nullable Doorway out, Goal goal, Floors floors) {
        return (in == null || floors.canStandAt(in.to, in.toX, in.toY))
                && known.follows(leg, floors.pathOn(in == null ? x : in.toX, in == null ? y : in.toY, out, goal));
    }
}
