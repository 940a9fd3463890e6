package dev.offstage.fidelity.internal.paths;

import java.util.Arrays;

/**
 * The efforts from door to door across one floor, filled in as searches need them. Rooms with equal floors and their doors at
 * the same points share one, so a search through them fetches no path.
 */
final class Crossings extends MemoEntry {
    /** A room with more doors has no table, which would grow with their square. */
    static final int MAX_DOORS = 8;

    private final int doors;
    /** The x and y of each door. */
    private final double[] points;
    /** A row for each door; NaN where it is not known. From a door to itself it is infinite if nobody can stand there. */
    private final double[] efforts;

    private Crossings(MemoEntry key, double[] points) {
        super(key);
        this.points = points;
        doors = points.length / 2;
        efforts = new double[doors * doors];
        Arrays.fill(efforts, Double.NaN);
    }

    static Crossings of(long floorIndex, double[] points, PathMemo memo) {
        MemoEntry key = new MemoEntry(Sort.CROSSINGS, floorIndex, 0, 0, 0, 0, 0, Arrays.hashCode(points));
        if (memo.get(key) instanceof Crossings known && Arrays.equals(known.points, points)) {
            return known;
        }
        Crossings made = new Crossings(key, points);
        memo.put(made);
        return made;
    }

    double get(int from, int to) {
        return efforts[from * doors + to];
    }

    void set(int from, int to, double effort) {
        efforts[from * doors + to] = effort;
    }

    @Override
    long bytes() {
        return super.bytes() + 48 + (long) Double.BYTES * (points.length + efforts.length);
    }
}
