package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The open doors that can be reached from one point of a room, and the paths to them, as they were at one revision. */
final class Exits {
    /** How the room compares with what it was. */
    enum Change {
        NONE,
        /** Some paths differ or are gone, but none is new or quicker. */
        NO_BETTER,
        BETTER
    }

    final RoomNode room;
    final double x;
    final double y;

    /** The door by which the point was reached, which is no exit. Null for the start of a route. */
    final @Nullable Doorway entrance;

    /** In the order of their keys. */
    final Doorway[] doorways;

    final Path[] paths;
    private long comparedAt;
    private Change change = Change.NONE;

    Exits(RoomNode room, double x, double y, @Nullable Doorway entrance, Doorways all, Floors floors) {
        this.room = room;
        this.x = x;
        this.y = y;
        this.entrance = entrance;
        comparedAt = all.revisionOf(room.number);
        boolean blocked = isBlocked(floors);
        List<Doorway> open = new ArrayList<>();
        List<Path> ways = new ArrayList<>();
        for (Doorway doorway : all.of(room)) {
            if (!blocked && doorway.isOpen() && (entrance == null || doorway.key != (entrance.key ^ 1))) {
                Path path = floors.path(room, x, y, doorway.x, doorway.y);
                if (path.exists()) {
                    open.add(doorway);
                    ways.add(path);
                }
            }
        }
        doorways = open.toArray(new Doorway[0]);
        paths = ways.toArray(new Path[0]);
    }

    /** The exits from the same point now. */
    Exits again(Doorways all, Floors floors) {
        return new Exits(room, x, y, entrance, all, floors);
    }

    /** One comparison for each revision of the room serves all the routes that share this. */
    Change change(Doorways all, Floors floors) {
        if (comparedAt != all.revisionOf(room.number)) {
            change = compareWith(again(all, floors));
            comparedAt = all.revisionOf(room.number);
        }
        return change;
    }

    /** The path to a point of the same room, as it is now. */
    Path pathToGoal(double toX, double toY, Floors floors) {
        boolean free =
                !isBlocked(floors) && floors.path(room, toX, toY, toX, toY).exists();
        return free ? floors.path(room, x, y, toX, toY) : Path.NONE;
    }

    Path pathTo(Doorway doorway) {
        for (int i = 0; i < doorways.length; i++) {
            if (doorways[i] == doorway) {
                return paths[i];
            }
        }
        return Path.NONE;
    }

    /** Whether the point is a door at which nobody can stand. No way leads on from there. */
    private boolean isBlocked(Floors floors) {
        return entrance != null && !floors.path(room, x, y, x, y).exists();
    }

    private Change compareWith(Exits now) {
        boolean same = doorways.length == now.doorways.length;
        for (int i = 0; i < now.doorways.length; i++) {
            Path before = pathTo(now.doorways[i]);
            if (now.paths[i].effort < before.effort) {
                return Change.BETTER;
            }
            same &= now.paths[i].sameAs(before);
        }
        return same ? Change.NONE : Change.NO_BETTER;
    }
}
