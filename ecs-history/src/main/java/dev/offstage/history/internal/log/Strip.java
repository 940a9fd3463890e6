package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A run of one chain's changes. It is open while it grows, then closed, as a rule with a keyframe of the page after its
 * last change, and later packed. It is evicted as a whole.
 */
final class Strip {
    final StripChain chain;
    final Dictionary refs;
    final long firstTick;
    long lastTick;

    /** The bytes of all changes before it in its chain, and of its own, as they are before packing. */
    final long start;

    int length;

    /** Null once packed, unless it has been unpacked for playing. */
    @Nullable
    Segments segments = new Segments(2, 16);

    /** Heap bytes of the segments, whether or not they are there. */
    long unpackedBytes;

    byte @Nullable [] keyframe;
    int keyframeLength;

    /** In the form that its chain packs to. */
    @Nullable
    Object packed;

    long packedBytes;

    /** The most that the page's graphs weighed during it. */
    long peakGraphBytes;

    /** When it was last read, by the clock of {@link UnpackedStrips}. */
    long usedAt;

    private boolean open = true;

    /** What {@link #weigh} last said. */
    private long weight;

    Strip(StripChain chain, long firstTick, long start) {
        this.chain = chain;
        this.firstTick = firstTick;
        this.start = start;
        refs = new Dictionary(chain.log.table);
    }

    boolean isOpen() {
        return open;
    }

    void close(@Nullable Bytes pageNow) {
        open = false;
        keyframe = pageNow == null ? null : pageNow.trimmed();
        keyframeLength = pageNow == null ? 0 : pageNow.at;
        requireNonNull(segments).trim();
        refs.seal();
    }

    /** Its segments must be there. */
    void reopen() {
        open = true;
        keyframe = null;
        packed = null;
    }

    /** How much its heap bytes have grown since the last call. What is unpacked for playing is counted elsewhere. */
    long weigh() {
        if (packed == null) {
            length = requireNonNull(segments).bytes.at;
            unpackedBytes = segments.heapBytes();
        }
        long before = weight;
        weight = 136
                + refs.bytes()
                + (keyframe == null ? 0 : keyframe.length)
                + (packed != null ? packedBytes : unpackedBytes);
        return weight - before;
    }

    long weight() {
        return weight;
    }
}
