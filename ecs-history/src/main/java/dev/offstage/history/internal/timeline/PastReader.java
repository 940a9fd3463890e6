package dev.offstage.history.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.keyframe.KeyframeReader;
import dev.offstage.history.internal.keyframe.Keyframes;
import dev.offstage.history.internal.log.CopiedStates;
import dev.offstage.history.internal.log.DenseWindow;
import dev.offstage.history.internal.log.PackedImages;
import dev.offstage.history.internal.query.KeptTicks;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Ticks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Reads the state of kept ticks, and resimulates those that history has only keyframes for. The world stays as it is. */
public final class PastReader implements KeptTicks {
    private final Line line;
    private final Ticks ticks;
    private final DenseWindow window;
    private final @Nullable KeyframeReader keyframes;
    private final PackedImages packed;
    private final Retention retention;

    PastReader(Line line, DenseWindow window, @Nullable Keyframes keyframes, PackedImages packed, Retention retention) {
        this.line = line;
        ticks = line.ticks();
        this.window = window;
        this.keyframes = keyframes == null ? null : keyframes.reader();
        this.packed = packed;
        this.retention = retention;
    }

    @Override
    public Line line() {
        line.requireRecord();
        return line;
    }

    @Override
    public Rows page(Table table, int index, long tick) {
        if (keyframes == null) {
            return window.page(table, index, tick);
        }
        boolean runs = !keyframes.isAtHand(tick);
        if (runs) {
            keyframes.fetchAround(tick);
        }
        Rows page;
        if (window.has(tick)) {
            keyframes.windowWasRead();
            page = window.page(table, index, tick);
        } else {
            page = keyframes.imageAt(tick).page(table, index);
        }
        if (runs) {
            retention.fitAfterRun();
        }
        return page != null ? page : new Rows(table, 0);
    }

    @Override
    public FrozenImage imageAt(long tick) {
        line.indexOf(tick);
        prepareReading(tick);
        FrozenImage image = keyframes == null || window.has(tick)
                ? window.freeze(tick)
                : keyframes.imageAt(tick).unpack();
        endReading();
        return image;
    }

    /** Makes some ticks quick to read, for many pages and in turn. Follow it with {@link #endReading}. */
    void prepareReading(long... read) {
        for (long tick : read) {
            if (keyframes != null && !keyframes.isAtHand(tick)) {
                keyframes.fetch(tick);
                retention.fitAfterRun(read);
            }
        }
    }

    /** Frees what was prepared, if the budget has no room for it. */
    void endReading() {
        retention.fitAfterRun();
    }

    @Override
    public long[] changes(Table table, int entity, long from, long to) {
        BitSet columns = new BitSet();
        columns.set(0, table.bitWidth() + table.refWidth() + table.graphWidth());
        return changes(table, entity, columns, from, to);
    }

    /** The ticks of a range on which an entity's row came, went, or changed in one of these columns. */
    public long[] changes(Table table, int entity, BitSet columns, long from, long to) {
        if (keyframes == null) {
            return window.changes(table, entity, columns, from, to);
        }
        LongArrayList found = new LongArrayList();
        long end = ticks.beside(to, 0);
        for (long done = ticks.beside(from - 1, 0); done < end; ) {
            boolean runs = !window.has(done) || window.last() == done;
            if (runs) {
                keyframes.fetchRange(done, ticks.beside(done, 1), end);
            }
            keyframes.windowWasRead();
            long reached = Math.min(end, window.last());
            found.addElements(found.size(), window.changes(table, entity, columns, done + 1, reached));
            done = reached;
            if (runs) {
                retention.fitAfterRun();
            }
        }
        return found.toLongArray();
    }

    /** Resimulates a tick of a branch, and some around it. The copies that lead there go by their first ticks. */
    Map<Long, FrozenImage> runBranch(Line branch, NavigableMap<Long, CopiedStates> copies, long tick) {
        return requireNonNull(keyframes).runBranch(branch, copies, tick);
    }

    /** Has the side logs log the ticks of a range again, which they have forgotten. */
    public void logAgain(long from, long to) {
        requireNonNull(keyframes).logAgain(from, to);
        retention.fitAfterRun();
    }

    /** Says that the tick before the world's will be read all the time. */
    public void expectSampling() {
        if (keyframes != null) {
            keyframes.expectSampling();
        }
    }

    /** The heap that is held for one table. */
    public long bytes(Table table) {
        return window.bytes(table) + packed.bytes(table);
    }
}
