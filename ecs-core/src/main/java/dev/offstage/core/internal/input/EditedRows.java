package dev.offstage.core.internal.input;

import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.FlatSlot;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.UndeclaredState;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows that an edit left changed. A second run has other objects than the first, so a field that the edit is known to
 * have left alone keeps the object that it has then.
 */
@SuppressWarnings("ReferenceEquality")
public final class EditedRows implements InputEntry.Outcome {
    private static final class Part {
        final Table table;
        final int first;
        final IntArrayList entities = new IntArrayList(1);
        final Rows rows;

        /** By row and slot: the fields that were left alone. The rows have nothing for them. */
        final BitSet kept = new BitSet(0);

        Part(Table table, int first) {
            this.table = table;
            this.first = first;
            rows = new Rows(table, 0);
        }
    }

    private final List<Part> parts = new ArrayList<>(1);
    private long bytes = 120;

    /** Whether it has no rows. Those of undeclared state count only if asked. */
    public boolean isEmpty(boolean undeclaredToo) {
        for (int i = 0; i < parts.size(); i++) {
            if (undeclaredToo || parts.get(i).table.isInDigest()) {
                return false;
            }
        }
        return true;
    }

    /** Whether it has a row other than that of libGDX's generator. */
    public boolean hasMoreThanDraws() {
        for (int i = 0; i < parts.size(); i++) {
            if (!UndeclaredState.isGlobalGenerator(parts.get(i).table)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Adds an entity's row, which may be absent. A table's rows have to be added in one go.
     *
     * @param first the entity that the table's pages are counted from
     * @param after has the row first
     * @param before the page with the entity's row before the edit, if that is known
     */
    public void add(Table table, int first, int entity, Rows after, @Nullable Rows before) {
        if (parts.isEmpty() || parts.get(parts.size() - 1).table != table) {
            parts.add(new Part(table, first));
        }
        Part part = parts.get(parts.size() - 1);
        int row = part.entities.size();
        part.entities.add(entity);
        part.rows.set(row, after, 0);
        List<Slot> slots = slotsOf(table);
        for (int s = 0; before != null && after.has(0) && before.has(entity - before.first) && s < slots.size(); s++) {
            if (slots.get(s).recorded(after, 0) == slots.get(s).recorded(before, entity - before.first)) {
                part.kept.set(row * slots.size() + s);
                copy(slots.get(s), null, 0, part.rows, row);
            }
        }
    }

    private static List<Slot> slotsOf(Table table) {
        return table instanceof ObjectTable objects ? objects.schema().slots() : List.of();
    }

    private static void copy(Slot slot, @Nullable Rows from, int fromRow, Rows to, int toRow) {
        to.refs[toRow * to.refWidth + slot.column()] =
                from == null ? null : from.refs[fromRow * from.refWidth + slot.column()];
        if (slot.graphColumn() >= 0) {
            to.graphs[toRow * to.graphWidth + slot.graphColumn()] =
                    from == null ? null : from.graph(fromRow, slot.graphColumn());
        }
    }

    /** Call once it is complete. A large value shares most of its copy with the one that the last patch has. */
    public void weigh(@Nullable EditedRows last) {
        for (Part part : parts) {
            Rows earlier = last == null ? null : last.rowsOf(part.table);
            bytes += 136 + 4L * part.entities.elements().length + part.rows.bytes();
            for (int i = 0; i < part.rows.refs.length; i++) {
                Object value = part.rows.refs[i];
                boolean counted = earlier != null && i < earlier.refs.length && earlier.refs[i] == value;
                bytes += value == null || counted ? 0 : part.table.weigh(i % part.rows.refWidth, value);
            }
            for (int i = 0; i < part.rows.graphs.length; i++) {
                Graph graph = part.rows.graphs[i];
                Graph other = earlier != null && i < earlier.graphs.length ? earlier.graphs[i] : null;
                bytes += graph == null ? 0 : 2 * graph.bytesApartFrom(other); // the copy, and the objects copied
            }
        }
    }

    private @Nullable Rows rowsOf(Table table) {
        return parts.stream()
                .filter(it -> it.table == table)
                .map(it -> it.rows)
                .findFirst()
                .orElse(null);
    }

    @Override
    public long bytes() {
        return bytes;
    }

    /** The image with these rows in it. */
    public FrozenImage applyTo(FrozenImage image) {
        Map<Table, List<Rows>> pages = new LinkedHashMap<>();
        for (Table table : image.tables()) {
            List<Rows> own = new ArrayList<>(image.pages(table));
            parts.stream()
                    .filter(part -> part.table.name().equals(table.name()))
                    .forEach(part -> write(part, own));
            pages.put(table, own);
        }
        return new FrozenImage(pages);
    }

    private static void write(Part part, List<Rows> pages) {
        List<Slot> slots = slotsOf(part.table);
        List<Rows> before = new ArrayList<>(pages);
        for (int i = 0; i < part.entities.size(); i++) {
            int index = (part.entities.getInt(i) - part.first) / TableImage.PAGE;
            int row = (part.entities.getInt(i) - part.first) % TableImage.PAGE;
            Rows old = before.get(index);
            if (pages.get(index) == old) {
                pages.set(index, old.copy());
            }
            pages.get(index).set(row, part.rows, i);
            for (int s = 0; old.has(row) && s < slots.size(); s++) {
                if (part.kept.get(i * slots.size() + s)) {
                    copy(slots.get(s), old, row, pages.get(index), row);
                }
            }
        }
    }

    /** How often it has each mutable object. */
    public IdentityHashMap<Object, Integer> countObjects() {
        IdentityHashMap<Object, Integer> counts = new IdentityHashMap<>(2);
        parts.forEach(part -> forEachObject(part.table, part.rows, object -> counts.merge(object, 1, Integer::sum)));
        return counts;
    }

    /** Whether an image has one of the counted objects more often. It uses the counts up. */
    public static boolean isAnyHeldElsewhere(IdentityHashMap<Object, Integer> counts, FrozenImage image) {
        for (Table table : image.tables()) {
            for (Rows page : image.pages(table)) {
                forEachObject(table, page, object -> counts.computeIfPresent(object, (unused, count) -> count - 1));
            }
        }
        return counts.values().stream().anyMatch(count -> count < 0);
    }

    private static void forEachObject(Table table, Rows rows, Consumer<Object> action) {
        for (Slot slot : slotsOf(table)) {
            for (int row = 0; row < rows.capacity(); row++) {
                Object value = slot.recorded(rows, row);
                if (value instanceof Graph graph) {
                    graph.forEachChangeable(action);
                } else if (slot instanceof FlatSlot && value != null && value != FlatSlot.OWN) {
                    action.accept(value);
                }
            }
        }
    }
}
