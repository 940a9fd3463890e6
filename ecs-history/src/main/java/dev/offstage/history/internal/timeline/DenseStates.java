package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.image.Image.Search;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.log.ChangeLog;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Keeps the changes of every recorded tick, so that no move runs the game. The log's image is at the cursor. */
public final class DenseStates implements States {
    private final Recording recording;
    private @Nullable DenseLog log;

    /** The entry that says that a tick was written to and recorded again. It serves until something refers to it. */
    private @Nullable InputEntry rewritten;

    public DenseStates(Recording recording) {
        this.recording = recording;
    }

    private DenseLog log() {
        if (log == null) {
            log = new DenseLog(
                    recording.engine(),
                    recording.engine().trackingImage(recording.block()),
                    recording.budget().forContent());
        }
        return log;
    }

    /** The budget has to hold twice the state: the image, and room for one tick that changes all of it. */
    @Override
    public void prepareRecord(long tick) {
        log().image.stageChanges();
        long needed = 2 * log().changes.imageBytesWithStaged();
        if (needed > recording.budget().forContent()) {
            log().image.tableImages().forEach(TableImage::dropStaging);
            throw recording.budget().tooSmallFor(needed);
        }
        if (recording.isAtRecord() && !recording.input().head().equals(rewritten) && isChangeStaged()) {
            recording.input().changedOtherwise();
            rewritten = recording.input().head();
        }
    }

    /** A restore may leave a field with an equal object in place of the one that was recorded, which is no change. */
    private boolean isChangeStaged() {
        for (TableImage table : log().image.tableImages()) {
            for (int i = 0; i < table.found.size(); i++) {
                int entity = table.found.getInt(i);
                if (table.has(entity) != table.staged.has(i)
                        || table.row(entity).hash(id -> id + 2L)
                                != new Row(table.table, table.staged, i).hash(id -> id + 2L)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public void record(long previous, long tick, boolean first) {
        log().changes.append(tick, !first);
        log().image.finish();
    }

    @Override
    public void restore(long tick, boolean quiet, Runnable arrive) {
        rewritten = null;
        log().restore(tick, quiet, arrive);
    }

    @Override
    public Rows page(Table table, int index, long tick) {
        return log().page(table, index, tick);
    }

    @Override
    public long[] changes(Table table, int entity, BitSet columns, long from, long to) {
        return log().changes(table, entity, columns, from, to);
    }

    @Override
    public Copy copyCursor() {
        rewritten = null;
        int index = recording.indexOf(recording.cursor());
        return new DenseCopy(recording, log(), index, index + 1);
    }

    @Override
    public Copy copyFrom(long tick) {
        return new DenseCopy(
                recording, log(), recording.indexOf(tick), recording.ticks().size());
    }

    @Override
    public void replace(CopiedTicks stretch, Runnable arrive) {
        // By way of their common past, because an entity born since may have another's ids in the stretch.
        recording.moveTo(recording.ticks().beside(stretch.first(), -1), false);
        recording.engine().restore(log().image, Search.MARKS, () -> {
            log().changes.moveTo(stretch.first());
            ((DenseCopy) stretch.states()).recordIn(log(), stretch.ticks());
            arrive.run();
        });
    }

    @Override
    public void fit() {
        ChangeLog changes = log().changes;
        Ticks ticks = recording.ticks();
        changes.dropUpTo(ticks.oldest(), false);
        if (isOverBudget()) {
            changes.dropUpTo(ticks.oldest(), true);
        }
        while (isOverBudget() && (ticks.size() > 1 || recording.budget().dropAside())) {
            long tick = changes.nextEviction();
            // A little at a time, because attachments give bytes back with every tick and may give enough.
            recording.budget().giveUp(Math.max(1, Math.min(ticks.floor(tick), ticks.size() / 16)));
            changes.dropUpTo(ticks.oldest(), tick == recording.cursor());
        }
        if (isOverBudget()) {
            log().image.tableImages().forEach(TableImage::dropStaging);
        }
        changes.fitInto(recording.budget().forStates());
    }

    private boolean isOverBudget() {
        return log().changes.neededBytes() > recording.budget().forStates();
    }

    @Override
    public long evicted(long oldest) {
        return oldest;
    }

    @Override
    public long bytes() {
        return log == null ? 0 : log.changes.bytes();
    }

    @Override
    public long bytes(Table table) {
        return log().changes.bytes(log().image.tableImage(table));
    }

    @Override
    public void clear() {
        log = null;
    }
}
