package dev.offstage.fidelity.internal.rooms;

/**
 * One direction of a door: from a point of one room to a point of another. Only whether it is open ever changes, so what
 * has been worked out for a doorway can be kept under its identity.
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
