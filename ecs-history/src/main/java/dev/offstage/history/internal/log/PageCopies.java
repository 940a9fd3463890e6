package dev.offstage.history.internal.log;

import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.types.HeapSizes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page at the ticks that were last asked for, in arrays that are reused. Each is played from the nearest tick at
 * hand, so a walk through the past costs one tick's changes a step.
 */
final class PageCopies {
    /** Enough for two readers that each blend between two ticks. */
    private static final int MOST = 4;

    private static final long OWN_BYTES =
            HeapSizes.ofInstance(PageCopies.class) + HeapSizes.ofList(MOST) + 2L * HeapSizes.REFERENCE;
    private static final int COPY_BYTES = HeapSizes.ofInstance(Copy.class);

    private static final class Copy {
        final Rows rows;
        long tick;
        boolean valid;
        long round;

        /** Heap bytes of its graphs that the page did not share when it was made. */
        long graphBytes;

        Copy(Rows rows) {
            this.rows = rows;
        }
    }

    final PageLog log;

    /** The one that was used last comes first. */
    private final List<Copy> copies = new ArrayList<>(MOST);

    PageCopies(PageLog log) {
        this.log = log;
    }

    /** The round is any number that grows with each record and move. */
    @Nullable
    Rows find(long tick, long round) {
        for (int i = 0; i < copies.size(); i++) {
            if (copies.get(i).valid && copies.get(i).tick == tick) {
                return use(i, round).rows;
            }
        }
        return null;
    }

    /** It never overwrites the copy that it last returned in this round. {@code touched} is scratch space. */
    Rows make(long tick, long cursor, long round, long[] touched) {
        Copy nearest = null;
        for (int i = 0; i < copies.size(); i++) {
            Copy copy = copies.get(i);
            if (copy.valid && Math.abs(copy.tick - tick) < Math.abs((nearest == null ? cursor : nearest.tick) - tick)) {
                nearest = copy;
            }
        }
        if (copies.isEmpty() || (copies.size() < MOST && copies.get(copies.size() - 1).round == round)) {
            copies.add(new Copy(new Rows(log.table.image.table, log.page.first)));
        }
        Copy copy = use(copies.size() - 1, round);
        long from = nearest == null ? cursor : nearest.tick;
        if (copy != nearest) {
            overwrite(copy.rows, nearest == null ? log.page : nearest.rows);
        }
        log.move(copy.rows, from, tick, touched);
        copy.tick = tick;
        copy.valid = true;
        copy.graphBytes = 0;
        for (int i = 0; log.peakGraphBytes > 0 && i < copy.rows.graphs.length; i++) {
            Graph graph = copy.rows.graphs[i];
            copy.graphBytes += graph == null ? 0 : graph.bytesApartFrom(log.page.graphs[i]);
        }
        return copy.rows;
    }

    private Copy use(int index, long round) {
        Copy copy = copies.get(index);
        if (index > 0) {
            copies.add(0, copies.remove(index));
        }
        copy.round = round;
        return copy;
    }

    private static void overwrite(Rows to, Rows from) {
        to.ensureRow(from.capacity() - 1);
        System.arraycopy(from.present, 0, to.present, 0, from.present.length);
        System.arraycopy(from.bits, 0, to.bits, 0, from.bits.length);
        System.arraycopy(from.refs, 0, to.refs, 0, from.refs.length);
        System.arraycopy(from.graphs, 0, to.graphs, 0, from.graphs.length);
        for (int row = from.capacity(); row < to.capacity(); row++) {
            to.clear(row);
        }
    }

    /** Keeps only the arrays, because a record may replace any tick from the cursor on. */
    void invalidate() {
        for (int i = 0; i < copies.size(); i++) {
            Copy copy = copies.get(i);
            if (copy.valid) {
                copy.rows.clearReferences(copy.rows.capacity());
                copy.valid = false;
                copy.graphBytes = 0;
            }
        }
    }

    /** Drops the copies that were last used before this round, and says whether any is left. */
    boolean keepSince(long round) {
        while (!copies.isEmpty() && copies.get(copies.size() - 1).round < round) {
            copies.remove(copies.size() - 1);
        }
        return !copies.isEmpty();
    }

    long bytes() {
        long bytes = OWN_BYTES;
        for (int i = 0; i < copies.size(); i++) {
            bytes += COPY_BYTES + copies.get(i).rows.bytes() + copies.get(i).graphBytes;
        }
        return bytes;
    }
}
