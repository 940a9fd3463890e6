package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.history.internal.codec.Bytes;
import dev.offstage.history.internal.codec.Deflate;
import java.util.Arrays;

/**
 * Packs a strip with a general compressor, or unpacks it. What is compressed is its changes, followed by the tick and
 * the length of each segment, in blocks that stand alone.
 */
final class DeflatedStrips {
    private static final int BLOCK = 64 << 10;

    @SuppressWarnings("ArrayRecordComponent")
    private record Packed(byte[][] blocks, int length, int segments) {}

    private static final int PACKED_BYTES = HeapSizes.ofInstance(Packed.class);

    private DeflatedStrips() {}

    static StripPacking packing(Strip strip) {
        Segments segments = requireNonNull(strip.segments);
        Bytes all = new Bytes(segments.bytes.at + 4 * segments.count);
        System.arraycopy(segments.bytes.data, 0, all.data, 0, segments.bytes.at);
        all.at = segments.bytes.at;
        for (int i = 0; i < segments.count; i++) {
            all.reserve(2);
            all.put(segments.ticks[i] - (i == 0 ? strip.firstTick : segments.ticks[i - 1]));
            all.put(segments.offsets[i + 1] - (long) segments.offsets[i]);
        }
        return new Blocks(strip, new Packed(new byte[(all.at + BLOCK - 1) / BLOCK][], all.at, segments.count), all) {
            @Override
            void code(int block, int from, int length) {
                packed.blocks()[block] = Deflate.pack(all.data, from, length, Deflate.FASTEST);
            }

            @Override
            void finish() {
                strip.packed = packed;
                strip.packedBytes = PACKED_BYTES
                        + HeapSizes.ofArray(packed.blocks().length, HeapSizes.REFERENCE)
                        + Arrays.stream(packed.blocks())
                                .mapToLong(HeapSizes::of)
                                .sum();
            }
        };
    }

    static StripPacking unpacking(Strip strip) {
        Packed packed = (Packed) requireNonNull(strip.packed);
        return new Blocks(strip, packed, new Bytes(packed.length())) {
            @Override
            void code(int block, int from, int length) {
                Deflate.unpackOwn(packed.blocks()[block], all.data, from, length);
            }

            @Override
            void finish() {
                Bytes index = new Bytes(all.data, strip.length);
                Segments segments = new Segments(packed.segments(), all);
                for (long tick = strip.firstTick; segments.count < packed.segments(); ) {
                    tick += index.get();
                    all.at += (int) index.get();
                    segments.end(tick);
                }
                strip.segments = segments;
            }
        };
    }

    private abstract static class Blocks extends StripPacking {
        final Packed packed;
        final Bytes all;
        private int next;

        Blocks(Strip strip, Packed packed, Bytes all) {
            super(strip);
            this.packed = packed;
            this.all = all;
        }

        abstract void code(int block, int from, int length);

        abstract void finish();

        @Override
        boolean advance(long budget) {
            for (long done = 0; done < budget && next < packed.blocks().length; done += BLOCK, next++) {
                code(next, next * BLOCK, Math.min(BLOCK, packed.length() - next * BLOCK));
                left = Math.max(0, left - BLOCK);
            }
            if (next < packed.blocks().length) {
                return false;
            }
            finish();
            return true;
        }

        @Override
        long bytes() {
            return 2L * all.data.length;
        }
    }
}
