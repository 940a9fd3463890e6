package dev.offstage.history.internal.codec;

import dev.offstage.core.internal.graph.Weigher;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.types.HeapSizes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How one page differs from another, packed, to be played forwards only. It lists the rows that differ, then their bits
 * a column at a time, then their references and graphs.
 */
@SuppressWarnings("ReferenceEquality")
public final class PageDelta {
    /** Fewer bytes than this are not worth deflating. */
    private static final int LEAST_DEFLATED = 96;

    // What a column's values are written as a difference from.
    private static final int SAME = 0;
    private static final int EARLIER_PAGE = 1;
    private static final int ROW_ABOVE = 2;

    private static final long OWN_BYTES = HeapSizes.ofInstance(PageDelta.class);

    private final byte[] data;

    /** The length when inflated, or 0 if it is not deflated. */
    private final int length;

    private final @Nullable Object[] objects;
    private final @Nullable Palette palette;

    /** Heap bytes of the game's objects that only the later page has, and of those that only the earlier has. */
    public final long gainedBytes;

    public final long lostBytes;

    private final boolean empty;

    public PageDelta(Table table, Rows from, Rows to, Weigher weigher, @Nullable Palette palette) {
        this.palette = palette;
        IntArrayList rows = new IntArrayList();
        Bytes out = new Bytes(256);
        boolean anyRow = listRows(from, to, rows, out);
        IntArrayList literal = palette == null ? rows : writeNumbers(palette, to, rows, out);
        for (int column = 0; column < to.bitWidth; column++) {
            writeColumn(from, to, palette != null && palette.covers(column) ? literal : rows, column, out);
        }
        ObjectChanges changes = new ObjectChanges(table, weigher, out);
        empty = !changes.write(from, to) && !anyRow;
        objects = changes.objects();
        gainedBytes = changes.gainedBytes;
        lostBytes = changes.lostBytes;
        length = out.at < LEAST_DEFLATED ? 0 : out.at;
        data = length == 0 ? out.trimmed() : Deflate.pack(out.data, 0, length, Deflate.FASTEST);
    }

    public static PageDelta between(Table table, Rows from, Rows to, Weigher weigher) {
        return new PageDelta(table, from, to, weigher, null);
    }

    /** Writes the gap to each row whose presence or bits differ, collects those that are present, and says whether any differs. */
    private static boolean listRows(Rows from, Rows to, IntArrayList present, Bytes out) {
        int end = Math.max(from.capacity(), to.capacity());
        out.reserve(end + 2);
        out.put(end);
        int previous = -1;
        for (int row = 0; row < end; row++) {
            if (from.has(row) != to.has(row) || (to.has(row) && !sameBits(from, to, row))) {
                out.put(2L * (row - previous) + (to.has(row) ? 1 : 0));
                previous = row;
                if (to.has(row)) {
                    present.add(row);
                }
            }
        }
        out.put(0);
        return previous >= 0;
    }

    /** Writes each row's number in the palette, and returns the rows that have none. */
    private static IntArrayList writeNumbers(Palette palette, Rows page, IntArrayList rows, Bytes out) {
        IntArrayList literal = new IntArrayList();
        out.reserve(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            int number = palette.numberOf(page.bits, rows.getInt(i) * page.bitWidth);
            out.put(number);
            if (number == 0) {
                literal.add(rows.getInt(i));
            }
        }
        return literal;
    }

    private static IntArrayList readNumbers(Palette palette, Rows page, IntArrayList rows, Bytes in) {
        IntArrayList literal = new IntArrayList();
        for (int i = 0; i < rows.size(); i++) {
            int number = (int) in.get();
            if (number == 0) {
                literal.add(rows.getInt(i));
            } else {
                palette.fill(number, page.bits, rows.getInt(i) * page.bitWidth);
            }
        }
        return literal;
    }

    private static boolean sameBits(Rows from, Rows to, int row) {
        for (int at = row * to.bitWidth, end = at + to.bitWidth; at < end; at++) {
            if (from.bits[at] != to.bits[at]) {
                return false;
            }
        }
        return true;
    }

    private static void writeColumn(Rows from, Rows to, IntArrayList rows, int column, Bytes out) {
        long fromEarlier = 0;
        long fromAbove = 0;
        long above = 0;
        for (int i = 0; i < rows.size(); i++) {
            long value = cell(to, rows.getInt(i), column);
            fromEarlier += width(value - cell(from, rows.getInt(i), column));
            fromAbove += width(value - above);
            above = value;
        }
        int mode = fromEarlier == 0 ? SAME : fromEarlier <= fromAbove ? EARLIER_PAGE : ROW_ABOVE;
        out.reserve(rows.size() + 1);
        out.put(mode);
        above = 0;
        for (int i = 0; mode != SAME && i < rows.size(); i++) {
            long value = cell(to, rows.getInt(i), column);
            out.put(Bytes.zigzag(value - (mode == ROW_ABOVE ? above : cell(from, rows.getInt(i), column))));
            above = value;
        }
    }

    private static long cell(Rows page, int row, int column) {
        return row < page.capacity() ? page.bits[row * page.bitWidth + column] : 0;
    }

    private static int width(long difference) {
        return Long.SIZE - Long.numberOfLeadingZeros(Bytes.zigzag(difference));
    }

    public boolean isEmpty() {
        return empty;
    }

    /** Turns a page that is like the earlier one into the later one. */
    public void play(Rows page) {
        Bytes in = length == 0 ? new Bytes(data, 0) : new Bytes(length);
        if (length > 0) {
            Deflate.unpackOwn(data, in.data, 0, length);
        }
        page.ensureRow((int) in.get() - 1);
        IntArrayList rows = new IntArrayList();
        int row = -1;
        for (long next = in.get(); next != 0; next = in.get()) {
            row += (int) (next >> 1);
            page.present[row] = (next & 1) != 0;
            if (page.present[row]) {
                rows.add(row);
            } else {
                Arrays.fill(page.bits, row * page.bitWidth, (row + 1) * page.bitWidth, 0);
            }
        }
        IntArrayList literal = palette == null ? rows : readNumbers(palette, page, rows, in);
        for (int column = 0; column < page.bitWidth; column++) {
            readColumn(page, palette != null && palette.covers(column) ? literal : rows, column, in);
        }
        ObjectChanges.play(in, objects, page);
    }

    private static void readColumn(Rows page, IntArrayList rows, int column, Bytes in) {
        long mode = in.get();
        long above = 0;
        for (int i = 0; mode != SAME && i < rows.size(); i++) {
            int at = rows.getInt(i) * page.bitWidth + column;
            above = Bytes.unzigzag(in.get()) + (mode == ROW_ABOVE ? above : page.bits[at]);
            page.bits[at] = above;
        }
    }

    /** Whether the other, made from the same page, leads to the same one. */
    public boolean leadsToSame(PageDelta other) {
        if (!Arrays.equals(data, other.data) || objects.length != other.objects.length) {
            return false;
        }
        for (int i = 0; i < objects.length; i++) {
            if (objects[i] != other.objects[i]) {
                return false;
            }
        }
        return true;
    }

    /** Its heap bytes, with the objects that it brings. */
    public long bytes() {
        return OWN_BYTES
                + HeapSizes.ofArray(data.length, 1)
                + HeapSizes.ofArray(objects.length, HeapSizes.REFERENCE)
                + gainedBytes;
    }
}
