package dev.offstage.history.internal.log;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.graph.Weigher;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.history.internal.codec.PageDelta;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Ticks out of a {@link DenseWindow}: all of the first, and the pages that each later one changed. */
public final class DenseCopy implements CopiedStates {
    private static final int CHANGE_BYTES = HeapSizes.ofInstance(Change.class) + HeapSizes.REFERENCE;

    /** @param index the place of its tick among the copied ones */
    private record Change(int index, Table table, int page, PageDelta delta) {}

    /** Makes the state of any of the ticks, outside any log. Going forwards costs only what changed. */
    public final class Reader {
        private final FrozenImage start = first.unpack();
        private final Map<String, List<Rows>> pages = new HashMap<>();
        private int next;

        /** The state of the tick that has this place among the copied ones. */
        public FrozenImage imageAt(int index) {
            if (pages.isEmpty() || (next > 0 && changes.get(next - 1).index > index)) {
                start.tables().forEach(table -> pages.put(table.name(), new ArrayList<>(start.pages(table))));
                next = 0;
            }
            Set<Rows> own = Collections.newSetFromMap(new IdentityHashMap<>()); // all others are in earlier images
            for (; next < changes.size() && changes.get(next).index <= index; next++) {
                Change change = changes.get(next);
                List<Rows> ofTable = requireNonNull(pages.get(change.table.name()));
                if (!own.contains(ofTable.get(change.page))) {
                    ofTable.set(change.page, ofTable.get(change.page).copy());
                    own.add(ofTable.get(change.page));
                }
                change.delta.play(ofTable.get(change.page));
            }
            Map<Table, List<Rows>> byTable = new LinkedHashMap<>();
            start.tables().forEach(table -> byTable.put(table, requireNonNull(pages.get(table.name()))));
            return new FrozenImage(byTable);
        }
    }

    private final PackedImage first;
    /** By tick, then table, then page. */
    private final List<Change> changes = new ArrayList<>();

    private long bytes;

    /** One tick. It takes over the hold on the image. */
    public DenseCopy(PackedImage first) {
        this.first = first;
    }

    public Reader reader() {
        return new Reader();
    }

    /** Adds what a log has of the ticks after the first. */
    void addChanges(Image image, ChangeLog log, Ticks ticks, Weigher weigher) {
        for (TableImage table : image.tableImages()) {
            for (int page = 0; page < table.pageCount(); page++) {
                addChanges(log, table, page, ticks, weigher);
            }
        }
        changes.sort(Comparator.comparingInt(Change::index));
    }

    private void addChanges(ChangeLog log, TableImage table, int page, Ticks ticks, Weigher weigher) {
        Rows earlier = null;
        for (int i = 1; i < ticks.size(); i++) {
            if (log.changesBetween(table, page, ticks.tick(i - 1), ticks.tick(i))) {
                earlier = earlier != null
                        ? earlier
                        : log.peek(table, page, ticks.tick(i - 1)).copy();
                Rows later = log.peek(table, page, ticks.tick(i)).copy();
                PageDelta delta = PageDelta.between(table.table, earlier, later, weigher);
                if (!delta.isEmpty()) {
                    changes.add(new Change(i, table.table, page, delta));
                    bytes += CHANGE_BYTES + delta.bytes();
                }
                earlier = later;
            }
        }
    }

    /** Appends its ticks to a log that is at the first of them, and marks the rows that this changes as dirty. */
    void recordIn(Image image, ChangeLog log, Ticks ticks) {
        FrozenImage start = first.unpack();
        Map<String, TableImage> byName = new HashMap<>(); // each image has its own table for the free-id queue
        for (TableImage table : image.tableImages()) {
            byName.put(table.table.name(), table);
            table.dropStaging();
            List<Rows> pages = start.pages(table.table);
            for (int page = 0; page < Math.max(pages.size(), table.pageCount()); page++) {
                stage(table, page, page < pages.size() ? pages.get(page) : new Rows(table.table, 0));
            }
        }
        append(image, log, ticks.tick(0));
        for (int index = 1, next = 0; index < ticks.size(); index++) {
            for (; next < changes.size() && changes.get(next).index == index; next++) {
                Change change = changes.get(next);
                TableImage table = requireNonNull(byName.get(change.table.name()));
                Rows later = table.page(change.page).copy();
                change.delta.play(later);
                stage(table, change.page, later);
            }
            append(image, log, ticks.tick(index));
        }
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

    private static void append(Image image, ChangeLog log, long tick) {
        log.append(tick, true);
        image.tableImages().forEach(table -> table.found.clear());
    }

    @Override
    public PackedImage first() {
        return first;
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
