package dev.offstage.core.internal.inspect;

import com.artemis.Component;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.IdTable;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Read access to the rows of one moment, live or past. Entities are Artemis ids, and state outside entities is under {@link Table#NO_ENTITY}. */
public abstract class StateView {
    protected final Model model;

    protected StateView(Model model) {
        this.model = model;
    }

    public abstract long tick();

    /** A row that stays as it is, or null if the entity has none. Safe for any id. */
    public abstract @Nullable Row row(Table table, int entity);

    /** The entity that lives under a stable id, or -1. */
    public abstract int entity(long stableId);

    /** The stable id of the entity that lives under an id, or 0. */
    public long stableId(int entity) {
        Row row = row(model.ids(), entity);
        return row == null ? 0 : IdTable.ownerOf(row.rows(), row.index());
    }

    /** The stable id that the next entity would get. All before it had been handed out by this tick. */
    public final long nextStableId() {
        Table counter = model.tracked().stream()
                .filter(table -> table.instance(Table.NO_ENTITY) instanceof IdBlock.Counter)
                .findFirst()
                .orElseThrow(IllegalStateException::new);
        Row row = row(counter, Table.NO_ENTITY);
        return row == null ? 0 : LongTable.valueOf(row.rows(), row.index());
    }

    /** A copy of a logical component, or null. */
    public final <T extends Component> @Nullable T component(Class<T> type, int entity) {
        ComponentTable table = model.component(type);
        Row row = table == null ? null : row(table, entity);
        return table == null || row == null ? null : type.cast(table.copyOf(row));
    }

    /** The columns of a row, or null. */
    public final long @Nullable [] columns(LongTable table, int entity) {
        Row row = row(table, entity);
        int width = table.bitWidth();
        return row == null ? null : Arrays.copyOfRange(row.rows().bits, row.index() * width, (row.index() + 1) * width);
    }
}
