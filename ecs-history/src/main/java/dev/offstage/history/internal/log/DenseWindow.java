package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.memory.Budget;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The changes of every kept tick from one to another, with an image of the state that they move. Dense history is a window
 * that never closes. History that resimulates opens one around the tick being shown.
 */
public final class DenseWindow implements Budget.Store {
    private record Log(Image image, ChangeLog changes) {}

    private final StateEngine engine;
    private final IdBlock block;
    private final Ticks ticks;
    /** Null while it is closed. */
    private @Nullable Log log;
    /** Above {@link #last} until a tick is appended. */
    private long first = Long.MAX_VALUE;

    private long last;
    /** The tick that the image is at. */
    private long at;

    /** @param ticks all that the timeline keeps */
    public DenseWindow(StateEngine engine, IdBlock block, Ticks ticks) {
        this.engine = engine;
        this.block = block;
        this.ticks = ticks;
    }

    public boolean isEmpty() {
        return first > last;
    }

    public boolean has(long tick) {
        return first <= tick && tick <= last;
    }

    /** Whether a record that follows this tick can be appended. */
    public boolean isAt(long tick) {
        return has(tick) && at == tick;
    }

    public long first() {
        return first;
    }

    public long last() {
        return last;
    }

    private Image image() {
        return requireNonNull(log).image;
    }

    private ChangeLog changes() {
        return requireNonNull(log).changes;
    }

    /** Begins anew, with the settled world staged for {@link #append}. If that cannot be read, it keeps its ticks. */
    public void open(long maxBytes) {
        open(engine.trackingImage(block), maxBytes);
    }

    /** The same with an empty image of the caller's. */
    public void open(Image image, long maxBytes) {
        image.stageChanges();
        close();
        log = new Log(image, new ChangeLog(image, engine.model().weigher(), maxBytes));
    }

    public void close() {
        log = null;
        first = Long.MAX_VALUE;
    }

    /** Reads the rows in which the settled world differs from the image, for {@link #append}. */
    public void stage() {
        image().stageChanges();
    }

    /** Forgets what was staged, and frees the room that it took. */
    public void unstage() {
        image().tableImages().forEach(TableImage::dropStaging);
    }

    /** Heap bytes of the image once it has the staged rows. */
    public long imageBytesWithStaged() {
        return changes().imageBytesWithStaged();
    }

    /** A restore may leave a field with an equal object in place of the one that was recorded, which is no change. */
    public boolean isChangeStaged(boolean undeclaredToo) {
        for (TableImage table : image().tableImages()) {
            for (int i = 0; i < table.found.size(); i++) {

                if ((undeclaredToo || table.table.isInDigest()) && table.differsInContent(i)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Keeps what was staged as a tick, which follows or replaces the image's. Any later one is dropped. */
    public void append(long tick) {
        changes().append(tick, !isEmpty());
        image().finish();
        first = Math.min(first, tick);
        last = tick;
        at = tick;
    }

    /**
     * Puts the world at one of its ticks.
     *
     * @param arrive runs when the move can no longer be refused, before the world is written
     */
    public void restore(long tick, Runnable arrive) {
        engine.restore(image(), () -> {
            changes().moveTo(tick);
            at = tick;
            arrive.run();
        });
    }

    /**
     * The same for a world that has not come from the image's tick, as after a resimulation has filled the window. It
     * compares everything, so that an entity which does not live at that tick keeps its instances all the same.
     */
    public void jumpTo(long tick) {
        moveImage(tick);
        image().finish();
        image().distrustMarks();
        engine.restore(image(), () -> {});
    }

    /** Moves the image alone, and marks the rows that this may have changed as dirty. */
    public void moveImage(long tick) {
        changes().moveTo(tick);
        at = tick;
    }

    /** A page as it was at a tick. It is good for one more call, and is not to be written to. */
    public Rows page(Table table, int index, long tick) {
        return changes().peek(image().tableImage(table), index, tick);
    }

    /** The ticks of a range on which an entity's row came, went, or changed in one of these columns. */
    public long[] changes(Table table, int entity, BitSet columns, long from, long to) {
        return changes().changes(image().tableImage(table), entity, columns, from, to);
    }

    /** A copy of a tick's record. */
    public FrozenImage freeze(long tick) {
        Map<Table, List<Rows>> pages = new LinkedHashMap<>();
        for (TableImage table : image().tableImages()) {
            List<Rows> copies = new ArrayList<>();
            for (int index = 0; index < table.pageCount(); index++) {
                table.page(index); // so that a page without rows knows its first entity too
                copies.add(changes().peek(table, index, tick).copy());
            }
            pages.put(table.table, copies);
        }
        return new FrozenImage(pages);
    }

    /** Copies a run of its ticks. The caller releases the result. */
    public DenseCopy copy(Ticks run, PackedImages packed) {
        DenseCopy copy = new DenseCopy(packed.add(freeze(run.oldest())));
        packed.packSome(Integer.MAX_VALUE);
        copy.addChanges(image(), changes(), run, engine.model().weigher());
        return copy;
    }

    /** Takes copied ticks in place of its own from their first on, which it has, and puts the world at their last. */
    public void replace(DenseCopy copy, Ticks run, Runnable arrive) {
        engine.restore(image(), () -> {
            changes().moveTo(run.oldest());
            copy.recordIn(image(), changes(), run);
            last = run.newest();
            at = last;
            arrive.run();
        });
    }

    /** Forgets the ticks before one, and frees most of what only they needed. It closes if its image is at one of them. */
    public void dropBefore(long oldest) {
        if (!isEmpty() && oldest > at) {
            close();
        } else if (!isEmpty()) {
            first = Math.max(first, oldest);
            changes().dropUpTo(first, false);
        }
    }

    /** Frees the rest of what only forgotten ticks needed, which takes a pass over all pages. Returns whether there was any. */
    public boolean compact() {
        long before = neededBytes();
        changes().dropUpTo(first, true);
        return neededBytes() < before;
    }

    /** The tick that has to become its first for some heap to be freed. */
    public long nextEviction() {
        return changes().nextEviction();
    }

    /** Forgets its oldest ticks, but none from {@code needed} on, until it fits. Returns whether it does. */
    public boolean shrinkTo(long maxBytes, long needed) {
        long limit = Math.min(needed, at);
        while (neededBytes() > maxBytes && first < limit) {
            first = Math.min(limit, Math.max(ticks.beside(first, 1), ticks.beside(nextEviction(), 0)));
            changes().dropUpTo(first, first == limit);
        }
        allow(maxBytes);
        return neededBytes() <= maxBytes;
    }

    /** Sets how much it may hold with the pages that reading unpacks and copies. */
    public void allow(long maxBytes) {
        changes().fitInto(maxBytes);
    }

    @Override
    public long bytes() {
        return log == null ? 0 : log.changes.bytes();
    }

    public long bytes(Table table) {
        return log == null ? 0 : log.changes.bytes(log.image.tableImage(table));
    }

    @Override
    public long neededBytes() {
        return log == null ? 0 : log.changes.neededBytes();
    }
}
