package dev.offstage.fidelity.internal.rooms;

import dev.offstage.fidelity.walking.DoorRule;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a door: from a point of one room to a point of another. Only its rule and whether it is open ever change, so
 * what has been worked out for a doorway can be kept under its identity.
 */
public final class Doorway {
    /** Twice the door's entity, plus 1 for the way back. */
    public final int index;

    /** The same with its stable id, which is the order that logic may depend on. */
    public final long key;

    public final RoomNode from;
    public final double x;
    public final double y;
    public final RoomNode to;
    public final int toNumber;
    public final double toX;
    public final double toY;

    /** The stable ids that the two rooms had when this was made. A load can change those. */
    final long fromStableId;

    final long toStableId;
    boolean open = true;
    /** Null in place of {@link DoorRule#NONE}. */
    @Nullable
    DoorRule rule;

    public Doorway(int entity, long stableId, RoomNode from, double x, double y, RoomNode to, double toX, double toY) {
        this(from, x, y, to, toX, toY, 2 * entity, 2 * stableId);
    }

    private Doorway(RoomNode from, double x, double y, RoomNode to, double toX, double toY, int index, long key) {
        this.index = index;
        this.key = key;
        this.from = from;
        this.x = x;
        this.y = y;
        this.to = to;
        toNumber = to.number;
        this.toX = toX;
        this.toY = toY;
        fromStableId = from.stableId;
        toStableId = to.stableId;
    }

    public int entity() {
        return index / 2;
    }

    public long stableId() {
        return key / 2;
    }

    public boolean isOpen() {
        return open;
    }

    public DoorRule rule() {
        return rule == null ? DoorRule.NONE : rule;
    }

    /** Whether it is open and has no rule, as most are. */
    public boolean isPlain() {
        return open && rule == null;
    }

    /** Whether a walker with these keys may go through. */
    public boolean admits(long[] keys) {
        return open && (rule == null || rule.admits(index % 2 == 0, keys));
    }

    /** The effort that a walker at this speed spends waiting to go through. */
    public double effort(double speed) {
        return rule == null ? 0 : rule.cost() + rule.delay() * speed;
    }

    Doorway reversed() {
        return new Doorway(to, toX, toY, from, x, y, index ^ 1, key ^ 1);
    }

    boolean sameAs(Doorway other) {
        return key == other.key
                && from == other.from
                && to == other.to
                && fromStableId == other.fromStableId
                && toStableId == other.toStableId
                && x == other.x
                && y == other.y
                && toX == other.toX
                && toY == other.toY;
    }
}
