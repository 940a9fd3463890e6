package dev.offstage.core.internal.world;

/** Counts that only ever grow, whatever is rewound. Two readings tell what has happened in between. */
public final class RunningTotals {
    private double seconds;
    private long disturbances;

    public void addTicks(long ticks, float delta) {
        seconds += Float.isFinite(delta) ? (double) ticks * Math.max(0, delta) : 0;
        disturb();
    }

    /** The sum of the deltas of all ticks ever run. */
    public double seconds() {
        return seconds;
    }

    /** Notes that logical state may have been written. */
    public void disturb() {
        disturbances++;
    }

    /** Changes with every tick and edit. */
    public long disturbances() {
        return disturbances;
    }
}
