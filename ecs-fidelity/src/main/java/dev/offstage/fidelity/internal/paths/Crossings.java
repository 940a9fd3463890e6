package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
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

    private Crossings(MemoEntry key, Doorway[] doorways) {
        super(key);
        doors = doorways.length;
        points = new double[2 * doors];
        Arrays.setAll(points, i -> i % 2 == 0 ? doorways[i / 2].x : doorways[i / 2].y);
        efforts = new double[doors * doors];
        Arrays.fill(efforts, Double.NaN);
    }

    static Crossings of(long floorIndex, Doorway[] doorways, PathMemo memo) {
        long hash = 0;
        for (Doorway doorway : doorways) {
            hash = 31 * (31 * hash + Double.hashCode(doorway.x)) + Double.hashCode(doorway.y);
        }
        MemoEntry key = new MemoEntry(Sort.CROSSINGS, floorIndex, 0, 0, 0, 0, 0, hash);
        if (memo.get(key) instanceof Crossings known && known.isFor(doorways)) {
            return known;
        }
        Crossings made = new Crossings(key, doorways);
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

    private boolean isFor(Doorway[] doorways) {
        boolean same = doorways.length == doors;
        for (int i = 0; same && i < doors; i++) {
            same = doorways[i].x == points[2 * i] && doorways[i].y == points[2 * i + 1];
        }
        return same;
    }
}
