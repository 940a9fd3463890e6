package dev.offstage.core.internal.image;

import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.UndeclaredState;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds what takes the most room in a copy of the world, when that does not fit the budget. */
public final class LargestField {
    private LargestField() {}

    /** Such as "Terrain.tiles (4096 kB)", or a component's name if its many small fields are what counts. */
    public static String of(Image image) {
        Map<String, Long> bytes = new TreeMap<>();
        for (TableImage table : image.tableImages()) {
            for (int index = 0; index < table.pageCount(); index++) {
                add(table.table, table.pageOrNone(index), bytes);
            }
        }
        Map.Entry<String, Long> largest = Collections.max(bytes.entrySet(), Map.Entry.comparingByValue());
        return largest.getKey() + " (" + (largest.getValue() >> 10) + " kB)";
    }

    /** Stops copying the systems' fields that take so many bytes and have never changed, and returns whether there were any. Once none is left, all are copied again. */
    public static boolean holdUnchanged(Image image, Model model, long leastBytes) {
        UndeclaredState undeclared = model.tracking().undeclared();
        boolean held = false;
        for (TableImage rows : image.tableImages()) {
            if (rows.table instanceof TrackedTable table && !table.isInDigest() && rows.has(Table.NO_ENTITY)) {
                for (Slot slot : table.schema().slots()) {
                    held |= slot.recorded(rows.pageOrNone(0), 0) instanceof Graph graph
                            && graph.bytes() >= leastBytes
                            && undeclared.holdIfUnchanged(table, slot.member());
                }
            }
        }
        if (!held) {
            undeclared.copyAllAgain();
        }
        return held;
    }

    private static void add(Table table, Rows page, Map<String, Long> bytes) {
        bytes.merge(table.label(), page.bytes(), Long::sum);
        for (Slot slot : table instanceof ObjectTable objects ? objects.schema().slots() : List.<Slot>of()) {
            long sum = 0;
            for (int row = 0; slot.graphColumn() >= 0 && row < page.capacity(); row++) {
                Graph graph = page.graph(row, slot.graphColumn());
                sum += graph == null ? 0 : graph.bytes();
            }
            bytes.merge(table.label() + "." + slot.member().name(), sum, Long::sum);
        }
    }
}
