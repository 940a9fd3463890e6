package dev.offstage.fidelity.internal.paths;

import dev.offstage.fidelity.internal.rooms.Doorway;
import dev.offstage.fidelity.internal.rooms.Doorways;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * For the doorways around one room, an effort that no way from there into that room can be below: that of straight lines from
 * door to door, with all of them open. So it holds whatever is edited or shut, until a door is added. It keeps a search to the
 * rooms that lie on its way.
 */
final class Estimates extends MemoEntry {
    /** The doorways further off than so many all get the estimate of the last. */
    private static final int DOORWAYS = 192;

    /** Keeps an estimate below the true effort, whichever way the two were rounded. */
    private static final double CAUTION = 1 - 1e-9;

    /** The doorway that leads back through {@code out}. */
    private record Open(double effort, Doorway out) {}

    private final RoomNode room;
    private final long doorsAdded;

    /** By {@link Doorway#index}. */
    private final Int2DoubleMap efforts = new Int2DoubleOpenHashMap();

    private double beyond = Double.POSITIVE_INFINITY;

    private Estimates(MemoEntry key, RoomNode room, Doorways doorways) {
        super(key);
        this.room = room;
        doorsAdded = doorways.added();
        PriorityQueue<Open> open = new PriorityQueue<>(Comparator.comparingDouble(Open::effort));
        Arrays.stream(doorways.of(room)).forEach(out -> open.add(new Open(0, out)));
        for (Open next = open.poll(); next != null; next = open.poll()) {
            if (efforts.size() == DOORWAYS) {
                beyond = next.effort;
                break;
            }
            if (!efforts.containsKey(next.out.index ^ 1)) {
                efforts.put(next.out.index ^ 1, next.effort);
                for (Doorway out : doorways.of(next.out.to)) {
                    double dx = out.x - next.out.toX;
                    double dy = out.y - next.out.toY;
                    if (out.index != (next.out.index ^ 1) && !efforts.containsKey(out.index ^ 1)) {
                        open.add(new Open(next.effort + Math.sqrt(dx * dx + dy * dy), out));
                    }
                }
            }
        }
    }

    static Estimates towards(RoomNode room, Doorways doorways, PathMemo memo) {
        MemoEntry key = new MemoEntry(Sort.ESTIMATES, 0, 0, 0, room.stableId(), 0, 0);
        if (memo.get(key) instanceof Estimates known && known.room == room && known.doorsAdded == doorways.added()) {
            return known;
        }
        Estimates made = new Estimates(key, room, doorways);
        memo.put(made);
        return made;
    }

    /** Infinite if no doors lead from there to the room. */
    double from(Doorway doorway) {
        return CAUTION * efforts.getOrDefault(doorway.index, beyond);
    }

    @Override
    long bytes() {
        return super.bytes() + 400 + 16L * efforts.size();
    }
}
