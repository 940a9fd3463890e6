package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdSet;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** The due ticks of one kind of alarm. */
public final class AlarmTable extends LongTable {
    private final DirtySet marks = new DirtySet();
    private final IntArrayList restored = new IntArrayList();
    private long[] due = {};

    /** Entities that have ever had this alarm. The set stays in the cache, so other entities cost no read of {@link #due}. */
    private final IdSet used = new IdSet();

    public AlarmTable(String key, Leaves leaves) {
        super("alarm:" + key, "alarm '" + key + "'", leaves, "due");
    }

    @Override
    public long get(int entity) {
        return entity >= 0 && entity < due.length ? due[entity] : 0;
    }

    public void set(int entity, long tick) {
        if (get(entity) != tick) {
            if (entity >= due.length) {
                growTo(entity);
            }
            due[entity] = tick;
            used.add(entity);
            marks.mark(entity);
        }
    }

    private void growTo(int entity) {
        due = Arrays.copyOf(due, Math.max(entity + 1, 2 * due.length));
    }

    /** Clears the row of an id that is being freed. */
    public void forget(int entity) {
        if (used.contains(entity)) {
            set(entity, 0);
            used.remove(entity);
        }
    }

    @Override
    public DirtySet marks() {
        return marks;
    }

    @Override
    public void write(int entity, Rows rows, int row) {
        set(entity, valueOf(rows, row));
        restored.add(entity);
    }

    /** How many alarms a restore has written since the last {@link #drainRestored}. */
    public int restoredCount() {
        return restored.size();
    }

    /** Hands over the entities whose alarm a restore has written. */
    public void drainRestored(IntConsumer action) {
        restored.forEach(action);
        restored.clear();
    }
}
