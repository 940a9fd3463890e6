package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.walking.DoorRule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One room as searches saw it at one revision: its floor, its doors and their states, and the efforts between them. */
final class RoomView {
    /** About how much heap one takes. */
    static final int BYTES = 96;

    final RoomNode room;
    final long revision;
    /** In the order of their keys. A door's <em>place</em> is its index here. */
    final Doorway[] doorways;

    /** The last search that read it. */
    int readBy;

    private final long floorIndex;
    /** For each door its rule, or null if it was shut. The whole is null if all were open and had no rule. */
    private final @Nullable DoorRule @Nullable [] states;

    private final @Nullable Crossings crossings;
    private long comparedAt;
    private boolean improved;

    RoomView(RoomNode room, Doorways all, Floors floors, PathMemo memo) {
        this.room = room;
        revision = all.revisionOf(room.number);
        comparedAt = revision;
        doorways = all.of(room);
        floorIndex = floors.indexOf(room);
        crossings = doorways.length > Crossings.MAX_DOORS ? null : Crossings.of(floorIndex, doorways, memo);
        boolean plain = true;
        for (Doorway doorway : doorways) {
            plain &= doorway.isPlain();
        }
        states = plain
                ? null
                : Arrays.stream(doorways)
                        .map(door -> door.isOpen() ? door.rule() : null)
                        .toArray(DoorRule[]::new);
    }

    /** Returns the place of the door by which a doorway leads in. */
    int entrance(int doorwayIndex) {
        int place = 0;
        while (doorways[place].index != (doorwayIndex ^ 1)) {
            place++;
        }
        return place;
    }

    /** Returns the effort between two doors if that is known without the finder, and otherwise NaN. */
    double knownEffort(int from, int to) {
        return crossings == null ? Double.NaN : crossings.get(from, to);
    }

    double effort(int from, int to, Floors floors) {
        double effort = knownEffort(from, to);
        if (Double.isNaN(effort)) {
            effort = effortNow(from, to, floors);
            if (crossings != null) {
                crossings.set(from, to, effort);
            }
        }
        return effort;
    }

    /**
     * Whether some way through the room may be quicker now than searches took it to be. One comparison for each revision
     * serves all the routes that share this.
     */
    boolean mayHaveImproved(Doorways all, Floors floors) {
        if (comparedAt != all.revisionOf(room.number)) {
            improved = !Arrays.equals(all.of(room), doorways)
                    || hasDoorChanged()
                    || (floorIndex != floors.indexOf(room) && hasQuickerCrossing(floors));
            comparedAt = all.revisionOf(room.number);
        }
        return improved;
    }

    /** A door that is shut now does not count. */
    private boolean hasDoorChanged() {
        for (int i = 0; i < doorways.length; i++) {
            if (doorways[i].isOpen() && !doorways[i].rule().equals(states == null ? DoorRule.NONE : states[i])) {
                return true;
            }
        }
        return false;
    }

    /** Where the effort was not known, searches took the straight line, which no edit can beat. */
    private boolean hasQuickerCrossing(Floors floors) {
        for (int from = 0; crossings != null && from < doorways.length; from++) {
            for (int to = 0; to < doorways.length; to++) {
                if (crossings.get(from, to) > 0 && effortNow(from, to, floors) < crossings.get(from, to)) {
                    return true;
                }
            }
        }
        return crossings == null;
    }

    private double effortNow(int from, int to, Floors floors) {
        return floors.path(room, doorways[from].x, doorways[from].y, doorways[to].x, doorways[to].y).effort;
    }
}
