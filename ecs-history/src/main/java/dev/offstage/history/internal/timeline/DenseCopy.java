package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.graph.Weigher;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.codec.PageDelta;
import dev.offstage.history.internal.log.PackedImage;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.ArrayList;
import java.util.List;

/** A stretch of dense history, out of the log: all of its first tick, and the pages that each later one changed. */
final class DenseCopy implements States.Copy {
    private static final int CHANGE_BYTES = 32;

    /** @param index the place of the tick in the stretch */
    private record Change(int index, TableImage table, int page, PageDelta delta) {}

    private final PackedImage first;

    /** By tick, then table, then page. */
    private final List<Change> changes = new ArrayList<>();

    private long bytes;

    /** Copies the kept ticks from one index up to another. */
    DenseCopy(Recording recording, DenseLog log, int from, int to) {
        first = recording.packedImages().add(log.freeze(recording.ticks().tick(from)));
        recording.packedImages().packSome(Integer.MAX_VALUE);
        for (TableImage table : log.image.tableImages()) {
            for (int page = 0; page < table.pageCount(); page++) {
                copy(
                        log,
                        table,
                        page,
                        recording.ticks(),
                        from,
                        to,
                        recording.model().weigher());
            }
        }
        changes.sort((a, b) -> Integer.compare(a.index, b.index));
    }

    private void copy(DenseLog log, TableImage table, int page, Ticks ticks, int from, int to, Weigher weigher) {
        Rows earlier = null;
        for (int i = from + 1; i < to; i++) {
            if (log.changes.changesBetween(table, page, ticks.tick(i - 1), ticks.tick(i))) {
                earlier = earlier != null
                        ? earlier
                        : log.changes.peek(table, page, ticks.tick(i - 1)).copy();
                Rows later = log.changes.peek(table, page, ticks.tick(i)).copy();
                PageDelta delta = PageDelta.between(table.table, earlier, later, weigher);
                if (!delta.isEmpty()) {
                    changes.add(new Change(i - from, table, page, delta));
                    bytes += CHANGE_BYTES + delta.bytes();
                }
                earlier = later;
            }
        }
    }

    /** Records its ticks in a log that is at the first of them, and marks the rows that this changes as dirty. */
    void recordIn(DenseLog log, Ticks ticks) {
        FrozenImage start = first.unpack();
        log.image.tableImages().forEach(TableImage::dropStaging);
        for (TableImage table : log.image.tableImages()) {
            List<Rows> pages = start.pages(table.table);
            for (int page = 0; page < Math.max(pages.size(), table.pageCount()); page++) {
                stage(table, page, page < pages.size() ? pages.get(page) : emptyPage(table.table));
            }
        }
        append(log, ticks.tick(0));
        for (int index = 1, next = 0; index < ticks.size(); index++) {
            for (; next < changes.size() && changes.get(next).index == index; next++) {
                Change change = changes.get(next);
                Rows later = change.table.page(change.page).copy();
                change.delta.play(later);
                stage(change.table, change.page, later);
            }
            append(log, ticks.tick(index));
        }
    }

    private static Rows emptyPage(Table table) {
        return new Rows(table, 0);
    }

    private static void stage(TableImage table, int index, Rows wanted) {
        Rows page = table.page(index);
        for (int row = 0; row < Math.max(page.capacity(), wanted.capacity()); row++) {
            if (!page.same(row, wanted, row)) {
                table.staged.set(table.found.size(), wanted, row);
                table.found.add(page.first + row);
                table.markDirty(page.first + row);
            }
        }
    }

    private static void append(DenseLog log, long tick) {
        log.changes.append(tick, true);
        log.image.tableImages().forEach(table -> table.found.clear());
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void release() {
        first.release();
    }
}
