package dev.offstage.core.internal.image;

import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.table.Column;
import dev.offstage.core.internal.table.IdTable;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.types.Member;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The hashes of one table's saved fields: for each, a sum over the rows. The first stands for having a row at all, and
 * for the whole of a table that has no fields. It hashes only the pages, and in them the objects, that have changed.
 */
@SuppressWarnings("ReferenceEquality")
final class TableDigests {
    /** A frozen page, each field's sum over it, and the hash of each slot of each row. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Page(Rows rows, long[] sums, long[] slotHashes) {}

    private final Table table;
    private final Hasher hasher;
    private final FieldDigests.@Nullable Former former;
    private final List<String> names = new ArrayList<>();
    /** The indexes of the fields whose hashes cannot be compared with the former version's. */
    private final BitSet unchecked = new BitSet();

    private final IntArrayList columnIndexes = new IntArrayList();
    private final List<Column> columns = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private List<Page> pages = List.of();

    TableDigests(Table table, Hasher hasher, FieldDigests.@Nullable Former former) {
        this.former = former;
        this.table = table;
        this.hasher = hasher;
        addName(table.label(), List.of());
        if (table instanceof ObjectTable objects) {
            List<Column> all = objects.schema().columns();
            for (int i = 0; i < all.size(); i++) {
                Column column = all.get(i);
                if (!column.member().isTransient()
                        && (column.holder() == null || !column.holder().isTransient())) {
                    columnIndexes.add(i);
                    columns.add(column);
                    Member holder = column.holder();
                    addName(
                            table.label() + "." + column.path(),
                            holder == null ? List.of(column.member()) : List.of(holder, column.member()));
                }
            }
            for (Slot slot : objects.schema().slots()) {
                if (!slot.member().isTransient()) {
                    slots.add(slot);
                    addName(table.label() + "." + slot.member().name(), List.of(slot.member()));
                }
            }
        }
    }

    private void addName(String present, List<Member> path) {
        String name = former == null ? present : former.field(table, path);
        unchecked.set(names.size(), name == null);
        names.add(name == null ? present : name);
    }

    void addTo(Map<String, Long> digests, List<Rows> frozen) {
        List<Page> now = new ArrayList<>();
        for (Rows rows : frozen) {
            Page before = now.size() < pages.size() ? pages.get(now.size()) : null;
            now.add(before != null && before.rows() == rows ? before : hash(rows, before));
        }
        pages = now;
        for (int field = 0; field < names.size(); field++) {
            long sum = 0;
            for (Page page : pages) {
                sum += page.sums()[field];
            }
            if (sum != 0 && former != null && unchecked.get(field)) {
                former.unchecked(names.get(field));
            } else if (sum != 0) {
                digests.merge(names.get(field), Hasher.mix(Hasher.ofText(names.get(field)), sum), Long::sum);
            }
        }
    }

    private Page hash(Rows rows, @Nullable Page before) {
        long[] sums = new long[names.size()];
        long[] slotHashes = new long[rows.capacity() * slots.size()];
        for (int row = 0; row < rows.capacity(); row++) {
            if (!rows.has(row) || (table instanceof IdTable && LongTable.valueOf(rows, row) <= 0)) {
                continue;
            }
            int entity = rows.first + row;
            int field = 0;
            sums[field++] += Hasher.mix(entity, table instanceof ObjectTable ? 0 : table.hash(rows, row, hasher));
            for (int i = 0; i < columns.size(); i++) {
                long bits = rows.bits[row * rows.bitWidth + columnIndexes.getInt(i)];
                if (former != null && columns.get(i).decode(bits) instanceof Enum<?> constant) {
                    bits = former.ordinal(constant) + 1L;
                    uncheckIf(bits == 0, field);
                }
                sums[field++] +=
                        Hasher.mix(entity, columns.get(i).member().isEntityId() ? hasher.ofEntity((int) bits) : bits);
            }
            for (int i = 0, at = row * slots.size(); i < slots.size(); i++, at++) {
                Slot slot = slots.get(i);
                Object value = slot.recorded(rows, row);
                int doubts = hasher.doubts();
                slotHashes[at] = before != null && before.rows().has(row) && slot.recorded(before.rows(), row) == value
                        ? before.slotHashes()[at]
                        : slot.hash(value, hasher);
                uncheckIf(hasher.doubts() != doubts, field);
                sums[field++] += Hasher.mix(entity, slotHashes[at]);
            }
        }
        return new Page(rows, sums, slotHashes);
    }

    private void uncheckIf(boolean doubtful, int field) {
        if (doubtful) {
            unchecked.set(field);
        }
    }
}
