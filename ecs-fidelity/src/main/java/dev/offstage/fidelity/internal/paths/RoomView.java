package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.walking.DoorRule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One room at one revision, as searches read it: its floor, its doors and their states, and the efforts between them. What a
 * search needs of most doors is in two flat arrays, so that it fetches no doorway. A door's <em>place</em> is its index here.
 */
final class RoomView {
    final RoomNode room;
    final int number;
    /** In the order of their keys. */
    final Doorway[] doorways;

    /** The last search that read it. */
    long readBy;

    /** The search that looked up its crossings. */
    private long knownSince = -1;

    /** For each door its {@link Doorway#index}, and the number of the room behind it. */
    private final int[] links;
    /** For each door its x and y. */
    private final double[] points;

    private final long floorIndex;
    /** For each door its rule, or null if it was shut. The whole is null if all were open and had no rule. */
    private final @Nullable DoorRule @Nullable [] states;

    private @Nullable Crossings crossings;
    private long comparedAt;
    private boolean improved;

    RoomView(RoomNode room, Doorways all, Floors floors) {
        this.room = room;
        number = room.number;
        comparedAt = all.revisionOf(number);
        doorways = all.of(room);
        floorIndex = floors.indexOf(room);
        links = new int[2 * doorways.length];
        points = new double[2 * doorways.length];
        boolean plain = true;
        for (int i = 0; i < doorways.length; i++) {
            links[2 * i] = doorways[i].index;
            links[2 * i + 1] = doorways[i].toNumber;
            points[2 * i] = doorways[i].x;
            points[2 * i + 1] = doorways[i].y;
            plain &= doorways[i].isPlain();
        }
        states = plain
                ? null
                : Arrays.stream(doorways)
                        .map(door -> door.isOpen() ? door.rule() : null)
                        .toArray(DoorRule[]::new);
    }

    /** Looks up its crossings, unless a search has done so since the memo was last cleared, and returns whether it did. */
    boolean prepare(long search, long clearedAt, PathMemo memo) {
        if (knownSince > clearedAt) {
            return false;
        }
        knownSince = search;
        crossings = doors() > Crossings.MAX_DOORS ? null : Crossings.of(floorIndex, points, memo);
        return true;
    }

    /** About how much heap it takes. */
    long bytes() {
        return 112 + 28L * doors();
    }

    int doors() {
        return links.length / 2;
    }

    /** Whether all its doors are open and have no rule. */
    boolean isPlain() {
        return states == null;
    }

    int index(int place) {
        return links[2 * place];
    }

    int roomBehind(int place) {
        return links[2 * place + 1];
    }

    double x(int place) {
        return points[2 * place];
    }

    double y(int place) {
        return points[2 * place + 1];
    }

    /** Returns the place of the door by which a doorway leads in. */
    int entrance(int doorwayIndex) {
        int place = 0;
        while (index(place) != (doorwayIndex ^ 1)) {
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
                    || (hasOtherFloor(floors) && hasQuickerCrossing(floors));
            comparedAt = all.revisionOf(room.number);
        }
        return improved;
    }

    boolean hasOtherFloor(Floors floors) {
        return floorIndex != floors.indexOf(room);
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
        return floors.path(room, x(from), y(from), x(to), y(to)).effort;
    }
}
