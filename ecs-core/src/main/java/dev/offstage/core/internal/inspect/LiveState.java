package dev.offstage.core.internal.inspect;

import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.world.Entities;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A view of the live world's rows, which works in the middle of a tick too. Each is read once, and again by {@link #refresh}. */
public final class LiveState extends StateView {
    private record Key(Table table, int entity) {}

    private final Entities entities;
    private final LongSupplier clock;
    private final Map<Key, Rows> known = new HashMap<>();

    public LiveState(Entities entities, Model model, LongSupplier clock) {
        super(model);
        this.entities = entities;
        this.clock = clock;
        model.beginReading();
    }

    @Override
    public long tick() {
        return clock.getAsLong();
    }

    @Override
    public @Nullable Row row(Table table, int entity) {
        Rows rows = known.computeIfAbsent(new Key(table, entity), key -> read(key, new Rows(table, 0)));
        return rows.has(0) ? new Row(table, rows, 0) : null;
    }

    @Override
    public int entity(long stableId) {
        int entity = entities.allocator().entity(stableId);
        return entities.isAlive(entity) ? entity : -1;
    }

    @Override
    public long stableId(int entity) {
        return super.stableId(entity) == 0 ? 0 : entities.allocator().stableId(entity);
    }

    /** Reads every row again that has been asked for, and returns whether any has changed. */
    public boolean refresh() {
        model.beginReading();
        boolean changed = false;
        for (Map.Entry<Key, Rows> entry : known.entrySet()) {
            Rows now = read(entry.getKey(), entry.getValue().copy());
            changed |= !now.same(0, entry.setValue(now), 0);
        }
        return changed;
    }

    /** Reading over the earlier row keeps each value's graph if that is unchanged, so the rows compare at a glance. */
    private Rows read(Key key, Rows earlier) {
        earlier.ensureRow(0);
        boolean tracked = key.entity() == Table.NO_ENTITY && model.tracked().contains(key.table());
        if (tracked || (entities.isAlive(key.entity()) && key.table().has(key.entity()))) {
            key.table().read(key.entity(), earlier, 0);
        } else {
            earlier.clear(0);
        }
        return earlier;
    }
}
