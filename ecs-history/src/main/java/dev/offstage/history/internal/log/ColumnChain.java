package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.table.Rows;
import dev.offstage.history.internal.codec.BitCoder;
import dev.offstage.history.internal.codec.Bytes;
import java.util.BitSet;
import java.util.function.Consumer;

/** The history of a page's columns, as {@link Deltas}. Every closed strip has a keyframe, from which it is packed. */
final class ColumnChain extends StripChain {
    /** A strip is closed when its deltas are about this many times its keyframe. More is smaller but slower to seek. */
    private static final int DELTAS_PER_KEYFRAME = 10;

    /** A seek into packed history unpacks one strip of every page. */
    private static final int LONGEST_STRIP = 1 << 20;

    private static final int CACHE_LINE = 64;

    @SuppressWarnings("UnusedVariable") // takes reads that are made only to fill the cache
    private int fetched;

    /** The size of the last keyframe. */
    private int keyframeBytes;

    ColumnChain(PageLog log, UnpackedStrips unpacked) {
        super(log, unpacked);
    }

    @Override
    boolean differs(Rows from, int row, Rows to, int toRow) {
        return !from.sameColumns(row, to, toRow);
    }

    @Override
    int write(Bytes out, StripObjects refs, int previous, Rows from, int row, Rows to, int toRow) {
        return Deltas.write(out, row - previous - 1, from, row, to, toRow, refs) ? row : previous;
    }

    @Override
    long wantedStripBytes(long share) {
        long keyframe = keyframeBytes > 0 ? keyframeBytes : log.page.bytes() / 2;
        return Math.min(LONGEST_STRIP + log.page.bytes(), Math.max(DELTAS_PER_KEYFRAME * keyframe, share));
    }

    @Override
    Bytes keyframe(Strip strip, long room) {
        Bytes out = new Bytes(keyframeBytes);
        Rows none = new Rows(log.table.image.table, 0);
        none.ensureRow(0);
        for (int row = 0, previous = -1; row < log.page.capacity(); row++) {
            if (log.page.present[row]) {
                Deltas.write(out, row - previous - 1, none, 0, log.page, row, strip.refs);
                previous = row;
            }
        }
        keyframeBytes = out.at;
        return out;
    }

    @Override
    void loadKeyframe(Strip strip, Rows rows, long[] touched, Consumer<Rows> playOn) {
        Rows loaded = new Rows(log.table.image.table, rows.first);
        loaded.ensureRow(log.page.capacity() - 1);
        play(
                requireNonNull(strip.keyframe),
                0,
                strip.keyframeLength,
                true,
                loaded,
                strip.refs,
                new long[touched.length]);
        playOn.accept(loaded);
        take(loaded, rows, touched);
    }

    /** Moves the loaded columns into the rows, and sets the bit of each row that differs. */
    static void take(Rows loaded, Rows rows, long[] touched) {
        loaded.ensureRow(rows.capacity() - 1);
        for (int row = 0; row < loaded.capacity(); row++) {
            if (!rows.sameColumns(row, loaded, row)) {
                touched[row >> 6] |= 1L << row;
            }
        }
        rows.takeColumns(loaded);
    }

    @Override
    void play(byte[] data, int start, int end, boolean forward, Rows rows, StripObjects refs, long[] touched) {
        // Each number has to be read before the next can be found, so their cache lines would be fetched one by one.
        int read = 0;
        for (int at = start; at < end; at += CACHE_LINE) {
            read += data[at];
        }
        fetched = read;
        Deltas.apply(data, start, end, forward, rows, refs, touched);
    }

    @Override
    boolean touches(byte[] data, int start, int end, int row, BitSet columns) {
        long mask = 0;
        int width = log.page.bitWidth + log.page.refWidth;
        for (int i = columns.nextSetBit(0); i >= 0 && i < width; i = columns.nextSetBit(i + 1)) {
            mask |= Deltas.bit(i);
        }
        return Deltas.touches(data, start, end, log.page, row, mask);
    }

    @Override
    StripPacking packing(Strip strip) {
        return new Packer(strip, new BitCoder());
    }

    @Override
    StripPacking unpacking(Strip strip) {
        return new Packer(strip, new BitCoder((long[]) requireNonNull(strip.packed)));
    }
}
