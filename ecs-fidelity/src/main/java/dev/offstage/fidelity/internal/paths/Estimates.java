package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;

/**
 * The heuristic of the route search: for the doorways around a goal, the effort of straight lines from door to door with all of them open, which no way can be below. So it holds whatever is edited, shut or locked, until a door is added. It keeps a search to the
 * rooms that lie on its way.
 */
final class Estimates extends MemoEntry {
    /** Beyond so many doorways, and those of the goal's room, all get the estimate of the last. */
    private static final int DOORWAYS = 192;

    private final RoomNode room;
    private final long doorsAdded;
    /** By {@link Doorway#index}. */
    private final Int2DoubleMap efforts = new Int2DoubleOpenHashMap();

    /** It searches outwards from the goal, so the estimate of each doorway that it takes goes to the opposite one. */
    private Estimates(MemoEntry key, Goal goal, Doorways doorways) {
        super(key);
        room = goal.room();
        doorsAdded = doorways.added();
        efforts.defaultReturnValue(Double.POSITIVE_INFINITY);
        MinHeap open = new MinHeap();
        Int2DoubleMap offered = new Int2DoubleOpenHashMap();
        offered.defaultReturnValue(Double.POSITIVE_INFINITY);
        for (Doorway out : doorways.of(room)) {
            offer(out, goal.distanceFrom(out.x, out.y), offered, open);
        }
        for (int limit = DOORWAYS + doorways.of(room).length; !open.isEmpty() && efforts.size() < limit; ) {
            double effort = open.leastKey();
            Doorway taken = doorways.get((int) open.remove());
            if (!efforts.containsKey(taken.index ^ 1)) {
                efforts.put(taken.index ^ 1, effort);
                for (Doorway out : doorways.of(taken.to)) {
                    if (out.index != (taken.index ^ 1)) {
                        offer(out, effort + Points.distance(taken.toX, taken.toY, out.x, out.y), offered, open);
                    }
                }
            }
        }
        if (!open.isEmpty()) {
            efforts.defaultReturnValue(open.leastKey());
        }
    }

    /** All goals in a room with few doors share their estimates. With many, it matters which of them are near the goal. */
    static Estimates towards(Goal exact, Doorways doorways, PathMemo memo) {
        RoomNode room = exact.room();
        Goal goal = doorways.of(room).length > Crossings.MAX_DOORS ? exact : new Goal(room, 0, 0, 2 * Points.MAX);
        MemoEntry key = new MemoEntry(Sort.ESTIMATES, 0, goal.within(), 0, room.stableId(), goal.x(), goal.y(), 0);
        if (memo.get(key) instanceof Estimates known && known.room == room && known.doorsAdded == doorways.added()) {
            return known;
        }
        Estimates made = new Estimates(key, goal, doorways);
        memo.put(made);
        return made;
    }

    /** Returns the least effort that is left after a doorway, which is infinite if no doors lead from there to the goal. */
    double after(int doorwayIndex) {
        return Points.CAUTION * efforts.get(doorwayIndex);
    }

    @Override
    long bytes() {
        return super.bytes() + 400 + 32L * efforts.size();
    }

    private static void offer(Doorway out, double effort, Int2DoubleMap offered, MinHeap open) {
        if (effort < offered.get(out.index)) {
            offered.put(out.index, effort);
            open.add(effort, out.index);
        }
    }
}
