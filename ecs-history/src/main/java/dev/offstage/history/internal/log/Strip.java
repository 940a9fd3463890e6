package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.engine.TableImage;
import dev.offstage.core.internal.engine.table.Rows;
import org.jspecify.annotations.Nullable;

/**
 * A run of one page's changes. It is open while it grows, closed by a keyframe of the page after its last change, and
 * later packed. It is evicted as a whole.
 */
final class Strip {
    final PageLog pageLog;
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

    Strip(PageLog pageLog, long firstTick) {
        this.pageLog = pageLog;
        this.firstTick = firstTick;
        refs = new Dictionary(pageLog.tableImage.table);
    }

    boolean isOpen() {
        return keyframe == null;
    }

    void close(Rows page) {
        Bytes out = new Bytes(pageLog.keyframeBytes);
        Deltas.write(out, new Rows(pageLog.tableImage.table, page.first), page, refs, true);
        keyframe = out.trimmed();
        keyframeLength = out.at;
        requireNonNull(segments).trim();
        refs.seal();
    }

    /** The page as it was after the last change. */
    Rows loadKeyframe() {
        Rows page = new Rows(pageLog.tableImage.table, pageLog.page.first);
        page.ensureRow(pageLog.page.capacity() - 1);
        Deltas.apply(requireNonNull(keyframe), 0, keyframeLength, true, page, refs, new long[TableImage.PAGE / 64]);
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
