package dev.offstage.fidelity.internal.paths;

import it.unimi.dsi.fastutil.HashCommon;
import org.jspecify.annotations.Nullable;

/** Something in the memo, or a question to it. The key is part of the object, so that a hit fetches only one. */
class MemoEntry {
    enum Sort {
        PATH,
        ROUTE,
        CROSSINGS,
        ESTIMATES,
        ENCLOSURE
    }

    private final Sort sort;

    // The two ends: for a route each with its room's stable id, and for a path with the floor's index and 0.
    private final long from;
    final double x;
    final double y;
    private final long to;
    final double toX;
    final double toY;
    /** Whatever else the answer depends on, or a hash of that, which whoever asks then has to check. */
    private final long variant;

    private final int hash;

    /** Whether it has been asked for since the memo last thought of dropping it. */
    boolean used;

    MemoEntry(Sort sort, long from, double x, double y, long to, double toX, double toY, long variant) {
        this.variant = variant;
        this.sort = sort;
        this.from = from;
        this.x = x;
        this.y = y;
        this.to = to;
        this.toX = toX;
        this.toY = toY;
        // The centres of tiles differ in few bits, so each pair is mixed in by itself.
        long mixed = HashCommon.mix(from + (to << 32) + HashCommon.mix(variant));
        mixed = HashCommon.mix(mixed + Double.hashCode(x) + ((long) Double.hashCode(y) << 21));
        hash = (int) HashCommon.mix(mixed + Double.hashCode(toX) + ((long) Double.hashCode(toY) << 21));
    }

    MemoEntry(MemoEntry key) {
        this(key.sort, key.from, key.x, key.y, key.to, key.toX, key.toY, key.variant);
    }

    /** About how much heap it takes, with its share of the memo's tables. It never changes. */
    long bytes() {
        return 136;
    }

    /** Runs when the memo has let go of it. */
    void dropped() {}

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof MemoEntry key
                && hash == key.hash
                && sort == key.sort
                && from == key.from
                && to == key.to
                && x == key.x
                && y == key.y
                && toX == key.toX
                && toY == key.toY
                && variant == key.variant;
    }

    @Override
    public final int hashCode() {
        return hash;
    }
}
