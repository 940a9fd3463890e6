package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a search found, with all that it went by. */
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

    /** The doorways of the route; and the floors behind them, followed by those of its first and last rooms. */
    private final Doorway[] passed;

    private final long[] floorIndexes;
    private long checkedAt;

    KnownRoute(MemoEntry key, Traveller who, Goal goal, RouteSearch.Result found, Doorways all, Floors floors) {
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
        floorIndexes = floorsOnTheWay(floors);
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
            boolean first = true;
            for (int i = 0; i < rooms.length; i++) {
                if (all.revisionOf(rooms[i]) > checkedAt) {
                    if ((first && !isIntact(floors)) || read[i].mayHaveImproved(all, floors)) {
                        return false;
                    }
                    first = false;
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
                + 12L * passed.length
                + (keys == null ? 0 : 8L * keys.length)
                + (route == null ? 0 : route.bytes());
    }

    private boolean isIntact(Floors floors) {
        return Arrays.stream(passed).allMatch(Doorway::isOpen) && Arrays.equals(floorIndexes, floorsOnTheWay(floors));
    }

    private long[] floorsOnTheWay(Floors floors) {
        long[] indexes = new long[passed.length + 2];
        for (int i = 0; i < passed.length; i++) {
            indexes[i] = floors.indexOf(passed[i].to);
        }
        indexes[passed.length] = floors.indexOf(fromRoom);
        indexes[passed.length + 1] = floors.indexOf(toRoom);
        return indexes;
    }
}
