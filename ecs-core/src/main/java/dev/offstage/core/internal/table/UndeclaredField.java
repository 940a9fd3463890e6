package dev.offstage.core.internal.table;

import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.types.Member;
import java.lang.reflect.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One field of a table of undeclared state, which is a slot or a column of the table's only row. */
public record UndeclaredField(TrackedTable table, Member member) {
    /** Such as {@code Shop.prices}. */
    public String path() {
        return table.label() + (table.isBoxed() ? "" : "." + member.name());
    }

    /** The game's field: for a table that only mirrors a static one, that one. */
    public Field declaration(Model model) {
        Field field = model.tracking().undeclared().staticFieldOf(table);
        return field != null ? field : member.field();
    }

    /** Null for a primitive or an enum. */
    public @Nullable Slot slot() {
        return table.schema().slots().stream()
                .filter(it -> it.member().equals(member))
                .findFirst()
                .orElse(null);
    }

    private int column() {
        List<Column> columns = table.schema().columns();
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).member().equals(member))
                .findFirst()
                .orElseThrow();
    }

    /** What the row has for the slot, or null for a column. */
    public @Nullable Object recorded(Rows row) {
        Slot slot = slot();
        return slot == null ? null : slot.recorded(row, 0);
    }

    /** Whether two rows have other content for it. The hasher may refuse that. */
    @SuppressWarnings("ReferenceEquality")
    public boolean differs(Rows one, Rows other, Hasher hasher) {
        Slot slot = slot();
        if (slot == null) {
            return one.bits[column()] != other.bits[column()];
        }
        return recorded(one) != recorded(other)
                && slot.hash(recorded(one), hasher) != slot.hash(recorded(other), hasher);
    }

    public void copy(Rows from, Rows to) {
        Slot slot = slot();
        if (slot == null) {
            to.bits[column()] = from.bits[column()];
        } else {
            slot.copy(from, to);
        }
    }
}
