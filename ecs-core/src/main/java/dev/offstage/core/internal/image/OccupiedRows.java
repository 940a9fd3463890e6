package dev.offstage.core.internal.image;

import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.types.HeapSizes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one table that the world or an image may have, as a bit each. Most entities lack most component types, so a scan
 * visits these instead of every id. It may name too many: the scan clears the bit of a row that neither side has.
 */
final class OccupiedRows {
    static final int WORDS = TableImage.PAGE / Long.SIZE;

    private static final long OWN_BYTES = HeapSizes.ofInstance(OccupiedRows.class);

    /** By page. Null for one that has never had a row. */
    private final List<long @Nullable []> pages = new ArrayList<>();

    private int usedPages;

    /** Looks at every id below {@code end}, in the image and in the world. */
    OccupiedRows(TableImage rows, ComponentTable table, int end) {
        long[] words = new long[WORDS];
        for (int first = rows.first; first < end; first += TableImage.PAGE) {
            table.listOccupied(
                    rows.pageOrNone(pages.size()), first, first, Math.min(end, first + TableImage.PAGE), words);
            boolean any = Arrays.stream(words).anyMatch(word -> word != 0);
            pages.add(any ? words.clone() : null);
            usedPages += any ? 1 : 0;
        }
    }

    int pageCount() {
        return pages.size();
    }

    /** Returns a page's bits, which the caller may clear, or null if it has none. */
    long @Nullable [] page(int index) {
        return pages.get(index);
    }

    /** Adds entities of a table whose first row is that of {@code first}. */
    void addAll(IntArrayList entities, int first) {
        for (int i = 0; i < entities.size(); i++) {
            add(entities.getInt(i) - first);
        }
    }

    /** Adds a row, counted from the table's first. */
    void add(int row) {
        int index = row / TableImage.PAGE;
        while (pages.size() <= index) {
            pages.add(null);
        }
        long[] words = pages.get(index);
        if (words == null) {
            words = new long[WORDS];
            pages.set(index, words);
            usedPages++;
        }
        words[row % TableImage.PAGE / Long.SIZE] |= 1L << row;
    }

    long bytes() {
        return OWN_BYTES + HeapSizes.ofList(pages.size()) + usedPages * HeapSizes.ofArray(WORDS, Long.BYTES);
    }
}
