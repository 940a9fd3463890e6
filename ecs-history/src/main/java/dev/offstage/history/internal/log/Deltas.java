package dev.offstage.history.internal.log;

import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.history.internal.codec.Bytes;

/**
 * The quick encoding of a page's changes, which plays both ways.
 *
 * <p>A changed row is: the gap from the row before; its operation and a mask of columns; then for each column in the
 * mask the difference of the bit patterns, or for a reference its old and new dictionary index. An absent row counts as
 * zeros, so a keyframe is the change from an empty page.
 */
final class Deltas {
    static final int CHANGED = 0;
    static final int ADDED = 1;
    static final int REMOVED = 2;

    /** The last bit of a mask stands for this column and all after it. */
    static final int LAST_BIT = 61;

    private Deltas() {}

    static long bit(int column) {
        return 1L << Math.min(column, LAST_BIT);
    }

    /** The next column of a mask from this one on, or {@code width} and more if there is none. */
    static int next(long mask, int column) {
        if (column > LAST_BIT) {
            return mask >>> LAST_BIT == 0 ? Integer.MAX_VALUE : column;
        }
        long rest = mask >>> column;
        return rest == 0 ? Integer.MAX_VALUE : column + Long.numberOfTrailingZeros(rest);
    }

    /** Appends the change from one row to another. Both must be within their arrays. False if there is none. */
    static boolean write(Bytes out, int gap, Rows from, int fromRow, Rows to, int toRow, StripObjects refs) {
        int bitWidth = to.bitWidth;
        int refWidth = to.refWidth;
        int fromBits = fromRow * bitWidth;
        int toBits = toRow * bitWidth;
        long mask = 0;
        for (int i = 0; i < bitWidth; i++) {
            mask |= from.bits[fromBits + i] != to.bits[toBits + i] ? bit(i) : 0;
        }
        for (int i = 0; i < refWidth; i++) {
            mask |= from.refs[fromRow * refWidth + i] != to.refs[toRow * refWidth + i] ? bit(bitWidth + i) : 0;
        }
        if (mask == 0 && from.present[fromRow] == to.present[toRow]) {
            return false;
        }
        out.reserve(2 + bitWidth + 2 * refWidth);
        out.put(gap);
        out.put(mask << 2 | (!from.present[fromRow] ? ADDED : !to.present[toRow] ? REMOVED : CHANGED));
        for (int i = next(mask, 0); i < bitWidth + refWidth; i = next(mask, i + 1)) {
            if (i < bitWidth) {
                out.put(Bytes.zigzag(to.bits[toBits + i] - from.bits[fromBits + i]));
            } else {
                out.put(refs.dropped(from.refs[fromRow * refWidth + i - bitWidth], i - bitWidth));
                out.put(refs.held(to.refs[toRow * refWidth + i - bitWidth]));
            }
        }
        return true;
    }

    /** Whether {@link #writeAndAccept} can take a page: it has only numbers, and a mask has a bit for each. */
    static boolean isNarrow(Rows page) {
        return page.refWidth == 0 && page.bitWidth <= LAST_BIT;
    }

    /** Appends the changes of some staged rows of one narrow page, and copies those rows into the page, in one pass. */
    static void writeAndAccept(Bytes out, Rows page, TableImage image, int from, int to, StripObjects refs) {
        Rows staged = image.staged;
        int[] entities = image.found.elements();
        long[] before = page.bits;
        long[] after = staged.bits;
        int width = page.bitWidth;
        for (int i = from, previous = -1; i < to; i++) {
            int row = entities[i] - page.first;
            if (!page.present[row] || !staged.present[i]) {
                previous = write(out, row - previous - 1, page, row, staged, i, refs) ? row : previous;
                page.set(row, staged, i);
                continue;
            }
            long mask = 0;
            // Not a counted loop, which the JIT would unroll for rows far wider than most.
            for (long bit = 1, column = 0; bit != 1L << width; bit <<= 1, column++) {
                long difference = after[i * width + (int) column] - before[row * width + (int) column];
                mask |= (difference | -difference) >> 63 & bit;
            }
            out.reserve(2 + width);
            out.put(row - previous - 1L);
            out.put(mask << 2 | CHANGED);
            for (; mask != 0; mask &= mask - 1) {
                int column = Long.numberOfTrailingZeros(mask);
                long value = after[i * width + column];
                out.put(Bytes.zigzag(value - before[row * width + column]));
                before[row * width + column] = value;
            }
            previous = row;
        }
    }

    /** Plays the changes between two offsets, and sets the bit of each row that they touch. */
    static void apply(byte[] data, int start, int end, boolean forward, Rows page, StripObjects refs, long[] touched) {
        Bytes in = new Bytes(data, start);
        int bitWidth = page.bitWidth;
        int width = bitWidth + page.refWidth;
        long sign = forward ? 1 : -1;
        long beyondBits = -1L << Math.min(bitWidth, LAST_BIT);
        for (int row = -1; in.at < end; ) {
            row += (int) in.getSmall() + 1;
            long header = in.getSmall();
            long mask = header >>> 2;
            if ((header & 3) != CHANGED) {
                page.ensureRow(row);
                page.present[row] = ((header & 3) == ADDED) == forward;
            }
            touched[row >> 6] |= 1L << row;
            long[] bits = page.bits;
            if ((mask & beyondBits) == 0) {
                for (int first = row * bitWidth; mask != 0; mask &= mask - 1) {
                    bits[first + Long.numberOfTrailingZeros(mask)] += sign * Bytes.unzigzag(in.get());
                }
            }
            for (int i = next(mask, 0); i < width; i = next(mask, i + 1)) {
                if (i < bitWidth) {
                    bits[row * bitWidth + i] += sign * Bytes.unzigzag(in.get());
                } else {
                    long before = in.get();
                    long after = in.get();
                    page.refs[row * page.refWidth + i - bitWidth] = refs.get(forward ? after : before);
                }
            }
        }
    }

    /** Whether the changes between two offsets add or remove the row, or touch one of these columns of it. */
    static boolean touches(byte[] data, int start, int end, Rows page, int wanted, long columns) {
        Bytes in = new Bytes(data, start);
        for (int row = -1; in.at < end && row < wanted; ) {
            row += (int) in.get() + 1;
            long header = in.get();
            long mask = header >>> 2;
            if (row == wanted) {
                return (header & 3) != CHANGED || (mask & columns) != 0;
            }
            for (int i = next(mask, 0); i < page.bitWidth + page.refWidth; i = next(mask, i + 1)) {
                in.get();
                if (i >= page.bitWidth) {
                    in.get();
                }
            }
        }
        return false;
    }
}
