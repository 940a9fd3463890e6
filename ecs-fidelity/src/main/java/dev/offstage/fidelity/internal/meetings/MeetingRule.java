package dev.offstage.fidelity.internal.meetings;

import dev.offstage.OffstageException;
import dev.offstage.fidelity.MeetingListener;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import java.util.ArrayList;
import java.util.List;

/** One kind of meeting: two kinds of entity, a radius, and the game's listeners. */
public final class MeetingRule {
    /** Codes are below this. */
    static final int CODES = 1_000_000;

    /** The most pairs that a rule may have in a room. */
    private static final int MAX_PAIRS = 1 << 20;

    final String name;
    final int index;

    /** What logical state calls it. It depends on the name alone. */
    final int code;

    final Population first;
    final Population second;
    final double radius;
    final boolean needsSight;
    final List<MeetingListener> onMeet = new ArrayList<>();
    final List<MeetingListener> onPart = new ArrayList<>();

    MeetingRule(String name, int index, Population first, Population second, double radius, boolean needsSight) {
        this.name = name;
        this.index = index;
        this.first = first;
        this.second = second;
        this.radius = radius;
        this.needsSight = needsSight;
        code = codeOf(name);
    }

    static int codeOf(String name) {
        return Math.floorMod(name.hashCode(), CODES);
    }

    public void addListener(boolean meet, MeetingListener listener) {
        (meet ? onMeet : onPart).add(listener);
    }

    /** Whether the two are a pair in this order. Two that would be one either way round have the older first. */
    boolean pairs(Presence a, Presence b) {
        return (a.kinds & first.bit) != 0
                && (b.kinds & second.bit) != 0
                && (a.stableId < b.stableId || (a.kinds & second.bit) == 0 || (b.kinds & first.bit) == 0);
    }

    boolean hasTooManyPairs(RoomNode room) {
        long pairs = (long) first.count(room) * second.count(room);
        return pairs > MAX_PAIRS && (first != second || (pairs - first.count(room)) / 2 > MAX_PAIRS);
    }

    OffstageException tooManyPairs(RoomNode room) {
        return new OffstageException("Room " + room.name + " has " + first.count(room) + " and " + second.count(room)
                + " of the two kinds of the meeting '" + name + "', which makes more than " + MAX_PAIRS
                + " pairs, so this tick ran without meetings. Spread them over more rooms, or narrow the aspects.");
    }
}
