package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The doorways that a walker can get to from its place, or those from which it can get to its goal. A flood asks only the
 * finder's quick test, so it may hold too many, and never too few. One that runs dry before it meets the other end proves that
 * there is no way. It is then an <em>enclosure</em>, and proves the same for any trip that would have to cross its border.
 *
 * <p>A flood from the goal holds each doorway as it took it, which is against the walker's direction.
 */
final class Flood {
    private final boolean fromWalker;
    private final Doorways doorways;
    private final Floors floors;
    private final long doorsAdded;

    private final IntSet members = new IntOpenHashSet();
    /** The members in the order in which they were found. It has gone on from those before {@link #next}. */
    private final List<Doorway> queue = new ArrayList<>();
    /** The locked doorways on its border, which another walker may have a key for. */
    private final Set<Doorway> locks = new HashSet<>();

    private int next;
    private boolean hasMet;

    // For an enclosure: the rooms that its members lead into, and what it was last found to hold for.
    private RoomNode[] rooms = {};
    private int[] roomNumbers = {};
    private long checkedAt;
    private long @Nullable [] checkedKeys;

    Flood(boolean fromWalker, Traveller who, Goal goal, Doorways doorways, Floors floors) {
        this.fromWalker = fromWalker;
        this.doorways = doorways;
        this.floors = floors;
        doorsAdded = doorways.added();
        for (Doorway out : doorways.of(fromWalker ? who.room : goal.room())) {
            if (isPassable(out, who.keys) && joinsEnd(out, fromWalker, who, goal)) {
                add(out, who, goal);
            }
        }
    }

    /** Goes on from up to so many more doorways, and returns whether it has run dry without meeting the other end. */
    boolean runsDry(int steps, Traveller who, Goal goal) {
        for (int step = 0; step < steps && !hasMet && next < queue.size(); step++) {
            Doorway in = queue.get(next++);
            for (Doorway out : doorways.of(in.to)) {
                if (leadsOn(in.toX, in.toY, out, who.keys)) {
                    add(out, who, goal);
                }
            }
        }
        return !hasMet && next == queue.size();
    }

    /** Goes on until it holds more than so many doorways, and returns whether it has run dry before that. */
    boolean staysWithin(int size, Traveller who, Goal goal) {
        while (!hasMet && next < queue.size() && queue.size() <= size) {
            runsDry(1, who, goal);
        }
        return runsDry(0, who, goal);
    }

    /** Readies a flood that has run dry to be kept. */
    void seal() {
        rooms = queue.stream().map(doorway -> doorway.to).distinct().toArray(RoomNode[]::new);
        roomNumbers = Arrays.stream(rooms).mapToInt(room -> room.number).toArray();
        checkedAt = doorways.revision();
    }

    long bytes() {
        return 400 + 24L * members.size() + 48L * locks.size();
    }

    /** Whether one end of a trip lies within this enclosure and the other outside, so that its border is in the way. */
    boolean separates(Traveller who, Goal goal) {
        if (doorsAdded != doorways.added()) {
            return false;
        }
        for (Doorway out : doorways.of(fromWalker ? who.room : goal.room())) {
            if (!members.contains(out.index) && isPassable(out, who.keys) && joinsEnd(out, fromWalker, who, goal)) {
                return false;
            }
        }
        for (Doorway out : doorways.of(fromWalker ? goal.room() : who.room)) {
            if (members.contains(out.index ^ 1) && joinsEnd(out, !fromWalker, who, goal)) {
                return false;
            }
        }
        return true;
    }

    /** Whether the border still stops a walker with these keys. It looks only at rooms that have changed, and at the locks. */
    boolean isClosed(long[] keys) {
        if (checkedAt == doorways.revision() && Arrays.equals(keys, checkedKeys)) {
            return true;
        }
        for (int i = 0; checkedAt != doorways.revision() && i < rooms.length; i++) {
            if (doorways.revisionOf(roomNumbers[i]) > checkedAt && leaks(rooms[i], keys)) {
                return false;
            }
        }
        checkedAt = doorways.revision();
        checkedKeys = null;
        for (Doorway lock : locks) {
            if (!members.contains(lock.index)
                    && lock.isOpen()
                    && lock.rule().admits((lock.index % 2 == 0) == fromWalker, keys)) {
                return false;
            }
        }
        checkedKeys = keys.clone();
        return true;
    }

    private boolean leaks(RoomNode room, long[] keys) {
        for (Doorway back : doorways.of(room)) {
            for (Doorway out : doorways.of(room)) {
                if (members.contains(back.index ^ 1) && leadsOn(back.x, back.y, out, keys)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether the flood, at a point of a room, would spread through a doorway that it does not have yet. */
    private boolean leadsOn(double x, double y, Doorway out, long[] keys) {
        if (members.contains(out.index)) {
            return false;
        }
        if (!isPassable(out, keys)) {
            if (out.rule().isLocked()) {
                locks.add(out);
            }
            return false;
        }
        return fromWalker ? mayEnter(out.from, x, y, out.x, out.y, 0) : mayEnter(out.from, out.x, out.y, x, y, 0);
    }

    private boolean isPassable(Doorway out, long[] keys) {
        return (fromWalker ? out : doorways.get(out.index ^ 1)).admits(keys);
    }

    /**
     * The quick test from a door to a point of its room. A walker who is caught in a wall can step out of it, but none comes
     * in by a door that is.
     */
    private boolean mayEnter(RoomNode room, double x, double y, double toX, double toY, double within) {
        return floors.mayReach(room, x, y, x, y, 0) && floors.mayReach(room, x, y, toX, toY, within);
    }

    /** Whether the walker may get to a door of its room, or else from a door of the goal's room to the goal. */
    private boolean joinsEnd(Doorway out, boolean atWalker, Traveller who, Goal goal) {
        return atWalker
                ? floors.mayReach(who.room, who.x, who.y, out.x, out.y, 0)
                : mayEnter(goal.room(), out.x, out.y, goal.x(), goal.y(), goal.within());
    }

    private void add(Doorway out, Traveller who, Goal goal) {
        members.add(out.index);
        queue.add(out);
        hasMet |= out.to == (fromWalker ? goal.room() : who.room)
                && joinsEnd(doorways.get(out.index ^ 1), !fromWalker, who, goal);
    }
}
