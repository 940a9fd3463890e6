package dev.offstage.fidelity.internal.paths;

import it.unimi.dsi.fastutil.HashCommon;

/**
 * A key of the memo: the two ends of a route, each with its room's stable id and its floor's index. For a path, which is
 * the same in every room with that floor, the other three numbers are 0.
 */
record Ends(long room, long floor, double x, double y, long toRoom, long toFloor, double toX, double toY) {
    /** A record's own would collide often, because the centres of tiles differ in few bits. */
    @Override
    public int hashCode() {
        long hash = HashCommon.mix(room + (floor << 16) + (toRoom << 32) + (toFloor << 48));
        hash = HashCommon.mix(hash + Double.hashCode(x) + ((long) Double.hashCode(y) << 21));
        return (int) HashCommon.mix(hash + Double.hashCode(toX) + ((long) Double.hashCode(toY) << 21));
    }
}
