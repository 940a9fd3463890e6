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
    private final long doorsAdded;

    /** The exits that the search read, and side by side the numbers of their rooms. */
    private final Exits[] read;

    private final int[] rooms;

    /** For each of those, the doorway by which the route leaves it, if it does. */
    private final @Nullable Doorway[] taken;

    /** For each of those, the path to the goal, if it is in the goal's room. */
    private final @Nullable Path[] toGoal;

    private long checkedAt;

    KnownRoute(
            MemoEntry key,
            RoomNode fromRoom,
            RoomNode toRoom,
            @Nullable Route route,
            Exits[] read,
            @Nullable Doorway[] taken,
            @Nullable Path[] toGoal,
            Doorways all) {
        super(key);
        this.fromRoom = fromRoom;
        this.toRoom = toRoom;
        this.route = route;
        this.read = read;
        this.taken = taken;
        this.toGoal = toGoal;
        rooms = new int[read.length];
        Arrays.setAll(rooms, i -> read[i].room.number);
        doorsAdded = all.added();
        checkedAt = all.revision();
    }

    /** Whether a search between the same ends would find the same now. */
    boolean holds(RoomNode from, RoomNode to, Doorways all, Floors floors) {
        if (from != fromRoom || to != toRoom || doorsAdded != all.added()) {
            return false;
        }
        if (checkedAt != all.revision()) {
            for (int i = 0; i < rooms.length; i++) {
                if (all.revisionOf(rooms[i]) > checkedAt && !isAsGood(i, all, floors)) {
                    return false;
                }
            }
            checkedAt = all.revision();
        }
        return true;
    }

    private boolean isAsGood(int index, Doorways all, Floors floors) {
        Exits exits = read[index];
        Exits.Change change = exits.change(all, floors);
        Path last = toGoal[index];
        if (change == Exits.Change.BETTER || (last != null && !last.sameAs(exits.pathToGoal(toX, toY, floors)))) {
            return false;
        }
        Doorway doorway = taken[index];
        return change == Exits.Change.NONE
                || doorway == null
                || exits.again(all, floors).pathTo(doorway).sameAs(exits.pathTo(doorway));
    }

    /** With the exits of its start, which no other search shares. */
    @Override
    long bytes() {
        return super.bytes() + 300 + 16L * read.length + (route == null ? 0 : route.bytes());
    }
}
