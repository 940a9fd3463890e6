package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.history.internal.codec.BitCoder;
import dev.offstage.history.internal.codec.Bytes;
import dev.offstage.history.internal.codec.Palette;
import dev.offstage.history.internal.codec.Predictor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Packs a closed strip of {@link Deltas}, or unpacks it, a few segments at a time.
 *
 * <p>It works backwards from the strip's keyframe, so it knows every value as it goes and only has to code what each one
 * was before. Per segment it codes the gap in ticks, the rows with their operations and masks unless they repeat those
 * of the segment after, and then the values through a {@link Predictor}.
 */
final class Packer extends StripPacking {
    private static final int RECENT_HEADERS = 7;

    private static final long OWN_BYTES = HeapSizes.ofInstances(Packer.class, BitCoder.class, Bytes.class)
            + 4L * HeapSizes.ARRAY_HEADER
            + HeapSizes.ofArray(RECENT_HEADERS, Long.BYTES);

    private final BitCoder coder;
    private final Predictor predictor;
    private final int bitWidth;
    private final int width;

    // The segment at hand, as rows, headers (mask and operation) and, when packing, each column's earlier value.
    private int count;
    private final int[] rows;
    private final long[] headers;
    private final long[] earlier;
    private boolean repeats;

    /** The last few different headers, most recent first. */
    private final long[] recentHeaders = new long[RECENT_HEADERS];

    private int tickBits;
    private int countBits;
    private int remaining;
    private long tick;

    /** What is packed, or is being unpacked from its end. */
    private final Segments segments;

    /** When unpacking: the segment at hand. */
    private final Bytes segment = new Bytes(0);

    /** It unpacks if the coder reads. */
    Packer(Strip strip, BitCoder coder) {
        super(strip);
        this.coder = coder;
        Rows page = strip.chain.log.page;
        bitWidth = page.bitWidth;
        width = bitWidth + page.refWidth;
        @Nullable Primitive[] types = columnTypes(strip.chain.log.table.image.table);
        int capacity = (int) coder.rice(page.capacity(), 10);
        predictor = new Predictor(coder, types, capacity);
        rows = new int[capacity];
        headers = new long[capacity];
        earlier = new long[coder.reading ? 0 : capacity * width];
        remaining = (int) coder.rice(coder.reading ? 0 : requireNonNull(strip.segments).count, 6);
        segments = coder.reading ? new Segments(remaining, strip.length) : requireNonNull(strip.segments);
        segments.count = remaining;
        segments.offsets[remaining] = strip.length;
        segments.bytes.at = strip.length;
        tick = strip.lastTick;
        loadKeyframe();
    }

    /** Null for a column of ordinals, dictionary indexes or core's own numbers. */
    private static @Nullable Primitive[] columnTypes(Table table) {
        @Nullable Primitive[] types = new @Nullable Primitive[table.bitWidth() + table.refWidth()];
        for (int i = 0; i < table.bitWidth(); i++) {
            types[i] = table.columnType(i);
        }
        return types;
    }

    /** The most heap that coding a strip of this page takes, besides the strip. */
    static long workingBytes(Rows page) {
        int width = page.bitWidth + page.refWidth;
        return ownBytes(page.capacity(), page.capacity() * width) + Predictor.mostBytes(width, page.capacity());
    }

    private static long ownBytes(int rows, int cells) {
        return OWN_BYTES + (long) (Integer.BYTES + Long.BYTES) * rows + (long) Long.BYTES * cells;
    }

    @Override
    long bytes() {
        long strips = coder.reading ? segments.heapBytes() + segment.data.length : coder.bytes();
        return ownBytes(rows.length, earlier.length) + strips + predictor.bytes();
    }

    private void loadKeyframe() {
        Bytes in = new Bytes(requireNonNull(strip.keyframe), 0);
        for (int row = -1; in.at < strip.keyframeLength; ) {
            row += (int) in.get() + 1;
            long mask = in.get() >>> 2;
            for (int i = Deltas.next(mask, 0); i < width; i = Deltas.next(mask, i + 1)) {
                long first = in.get();
                predictor.reset(row, i, i < bitWidth ? Bytes.unzigzag(first) : in.get());
            }
        }
    }

    @Override
    boolean advance(long budget) {
        long start = left;
        while (remaining > 0 && start - left < budget) {
            remaining--;
            if (coder.reading) {
                unpackSegment();
            } else {
                parse();
                codeLayout(segments.ticks[remaining]);
                codeValues(null);
            }
            left = segments.offsets[remaining];
        }
        if (remaining == 0 && coder.reading) {
            strip.segments = segments;
        } else if (remaining == 0) {
            long[] packed = coder.toArray();
            strip.packed = packed;
            strip.packedBytes = HeapSizes.ofArray(packed.length, Long.BYTES);
        }
        return remaining == 0;
    }

    /** It comes out as the very bytes that were packed, so it ends where the one after it begins. */
    private void unpackSegment() {
        segment.at = 0;
        codeLayout(0);
        codeValues(segment);
        segments.ticks[remaining] = tick;
        segments.offsets[remaining] = segments.offsets[remaining + 1] - segment.at;
        System.arraycopy(segment.data, 0, segments.bytes.data, segments.offsets[remaining], segment.at);
    }

    private void parse() {
        Bytes in = new Bytes(segments.bytes.data, segments.offsets[remaining]);
        int end = segments.offsets[remaining + 1];
        int parsed = 0;
        boolean same = true;
        for (int row = -1; in.at < end; parsed++) {
            row += (int) in.get() + 1;
            long header = in.get();
            long mask = header >>> 2;
            if ((header & 3) == Deltas.REMOVED) {
                Arrays.fill(earlier, parsed * width, (parsed + 1) * width, 0);
            }
            for (int i = Deltas.next(mask, 0); i < width; i = Deltas.next(mask, i + 1)) {
                long first = in.get();
                earlier[parsed * width + i] = i < bitWidth ? predictor.value(row, i) - Bytes.unzigzag(first) : first;
                if (i >= bitWidth) {
                    in.get();
                }
            }
            // The mask of a row that comes or goes follows from its values.
            header = (header & 3) == Deltas.CHANGED ? header : header & 3;
            same &= rows[parsed] == row && headers[parsed] == header;
            rows[parsed] = row;
            headers[parsed] = header;
        }
        repeats = same && parsed == count;
        count = parsed;
    }

    private void codeLayout(long segmentTick) {
        long gap = coder.rice(tick - segmentTick, tickBits);
        tick -= gap;
        tickBits = Math.max(0, 62 - Long.numberOfLeadingZeros(gap));
        if (coder.flag(repeats)) {
            return;
        }
        count = (int) coder.rice(count, countBits);
        countBits = Math.max(0, 31 - Integer.numberOfLeadingZeros(count));
        int gapBits = Math.max(0, 31 - Integer.numberOfLeadingZeros(rows.length * 2 / (3 * count + 1)));
        for (int i = 0, row = -1; i < count; i++) {
            row += (int) coder.rice(rows[i] - row - 1L, gapBits) + 1;
            rows[i] = row;
            headers[i] = codeHeader(headers[i]);
        }
    }

    private long codeHeader(long header) {
        int rank = 0;
        while (!coder.reading && rank < recentHeaders.length && recentHeaders[rank] != header) {
            rank++;
        }
        rank = (int) coder.rice(rank, 0);
        long coded = rank < recentHeaders.length ? recentHeaders[rank] : coder.bits(header, Math.min(64, width + 2));
        for (int i = Math.min(rank, recentHeaders.length - 1); i > 0; i--) {
            recentHeaders[i] = recentHeaders[i - 1];
        }
        recentHeaders[0] = coded;
        return coded;
    }

    /** When unpacking, also writes the segment's {@link Deltas}. */
    private void codeValues(@Nullable Bytes out) {
        for (int i = 0, previous = -1; i < count; previous = rows[i++]) {
            int row = rows[i];
            int operation = (int) headers[i] & 3;
            if (operation == Deltas.REMOVED) {
                codeWholeRow(row, i * width);
            }
            long mask = operation == Deltas.CHANGED ? headers[i] >>> 2 : nonZeroColumns(row);
            if (out != null) {
                out.reserve(2 + 2 * width);
                out.put(row - previous - 1L);
                out.put(mask << 2 | operation);
            }
            for (int column = Deltas.next(mask, 0); column < width; column = Deltas.next(mask, column + 1)) {
                long after = predictor.value(row, column);
                long before = 0;
                if (operation == Deltas.CHANGED) {
                    before = predictor.codeNext(row, column, out == null ? earlier[i * width + column] : 0);
                } else if (operation == Deltas.ADDED) {
                    predictor.reset(row, column, 0);
                } else {
                    before = after;
                    after = 0;
                }
                if (out != null && column < bitWidth) {
                    out.put(Bytes.zigzag(after - before));
                } else if (out != null) {
                    out.put(before);
                    out.put(after);
                }
            }
        }
    }

    /** A row that was removed, and so appears when going backwards. */
    private void codeWholeRow(int row, int at) {
        Palette palette = strip.chain.log.table.palette;
        int number = palette.isUsed() && !coder.reading ? palette.numberOf(earlier, at) : 0;
        boolean repeated = palette.isUsed() && coder.flag(number > 0);
        if (repeated) {
            number = (int) coder.bits(number - 1L, Palette.NUMBER_BITS) + 1;
        }
        for (int column = 0, next = 0; column < width; column++) {
            if (repeated && palette.covers(column)) {
                predictor.reset(row, column, palette.value(number, next++));
            } else {
                predictor.codeFirst(row, column, coder.reading ? 0 : earlier[at + column], tick);
            }
        }
    }

    private long nonZeroColumns(int row) {
        long mask = 0;
        for (int column = 0; column < width; column++) {
            mask |= predictor.value(row, column) != 0 ? Deltas.bit(column) : 0;
        }
        return mask;
    }
}
