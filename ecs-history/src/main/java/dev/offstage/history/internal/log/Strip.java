package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.table.Rows;
import dev.offstage.history.internal.image.Sheet;
import org.jspecify.annotations.Nullable;

/**
 * A run of one page's changes. It is open while it grows, closed by a keyframe of the page after its last change, and
 * later packed. It is evicted as a whole.
 */
final class Strip {
    final Chain chain;
    final Dictionary refs;
    final long firstTick;
    long lastTick;

    /** Null once packed, unless it has been unpacked for playing. */
    @Nullable
    Segments segments = new Segments(2, 16);

    byte @Nullable [] keyframe;
    int keyframeLength;
    long @Nullable [] packed;

    /** What {@link #weigh} last said. */
    private long weight;

    Strip(Chain chain, long firstTick) {
        this.chain = chain;
        this.firstTick = firstTick;
        refs = new Dictionary(chain.sheet.table);
    }

    boolean isOpen() {
        return keyframe == null;
    }

    void close(Rows page) {
        Bytes out = new Bytes(chain.keyframeBytes);
        Deltas.write(out, new Rows(chain.sheet.table, page.first), page, refs, true);
        keyframe = out.trimmed();
        keyframeLength = out.at;
        requireNonNull(segments).trim();
        refs.seal();
    }

    /** The page as it was after the last change. */
    Rows loadKeyframe() {
        Rows page = new Rows(chain.sheet.table, chain.page.first);
        page.ensureRow(chain.page.capacity() - 1);
        Deltas.apply(requireNonNull(keyframe), 0, keyframeLength, true, page, refs, new long[Sheet.PAGE / 64]);
        return page;
    }

    /** How much its heap bytes have grown since the last call. What is unpacked only for playing does not count. */
    long weigh() {
        long before = weight;
        weight = 112
                + refs.bytes()
                + (keyframe == null ? 0 : keyframe.length)
                + (packed != null
                        ? 8L * packed.length
                        : requireNonNull(segments).heapBytes());
        return weight - before;
    }

    long weight() {
        return weight;
    }
}
