package dev.offstage.core.internal.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Field access by plain reflection. */
final class ReflectiveAccess extends ColumnAccess {
    private final Column[] columns;
    private final Slot[] slots;

    ReflectiveAccess(List<Column> columns, Slot[] slots) {
        this.columns = columns.toArray(new Column[0]);
        this.slots = slots;
    }

    @Override
    void read(Object owner, long[] bits, int at) {
        for (int i = 0; i < columns.length; i++) {
            bits[at + i] = columns[i].get(owner);
        }
    }

    @Override
    void write(Object owner, long[] bits, int at) {
        for (int i = 0; i < columns.length; i++) {
            columns[i].set(owner, bits[at + i]);
        }
    }

    @Override
    long compare(@Nullable Object[] data, Rows rows, int from, long which, Schema schema) {
        long unsure = 0;
        for (long left = which; left != 0; left &= left - 1) {
            int row = from + Long.numberOfTrailingZeros(left);
            Object owner = rows.first + row < data.length ? data[rows.first + row] : null;
            boolean same = owner != null
                    && rows.has(row)
                    && isSurelySame(owner, rows, row)
                    && schema.areGraphsSurelySame(owner, rows, row);
            unsure |= same ? 0 : 1L << row;
        }
        return unsure;
    }

    private boolean isSurelySame(Object owner, Rows rows, int row) {
        for (int i = 0; i < columns.length; i++) {
            if (columns[i].get(owner) != rows.bits[row * rows.bitWidth + i]) {
                return false;
            }
        }
        for (Slot slot : slots) {
            Object recorded = rows.refs[row * rows.refWidth + slot.column];
            Object live = slot.member.get(owner);
            if (slot instanceof GraphSlot
                    ? !GraphSlot.isSameObject(live, recorded, rows.graph(row, slot.graphColumn))
                    : !Slot.isSurelySame(slot.flatType(), live, recorded)) {
                return false;
            }
        }
        return true;
    }
}
