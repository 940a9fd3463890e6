package dev.offstage.core.internal.image;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.artemis.Links;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.world.Entities;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the state of one block of ids: a {@link TableImage} per table. A {@link Scan} compares it with the world. If the
 * image follows change marks, that visits only the rows that exist, and of a marked table only those that are marked.
 */
public final class Image {
    /** Where to look for differences. */
    enum Search {
        /** At every id of every table, whatever the marks say. It is for captures alone. */
        EVERYTHING,
        /** At the marked rows, and at all rows of the tables whose writes are not marked. */
        UNMARKED,
        /** At the marked rows alone. */
        MARKED,
        /** Nowhere: every entity's rows count as different. */
        NONE
    }

    final Entities entities;
    final IdAllocator allocator;
    final Model model;
    final IdBlock block;
    final TableImage ids;
    final Scan scan;

    /** Whether it is the one image of its block that also follows the marks of links. */
    boolean records;

    /** Whether it compares marked tables all the same, and refuses a change that has no mark. */
    boolean checksMarks;

    /** Null unless it has only the watched entities. */
    @Nullable
    WatchedImage watched;

    final CatchUp catchUp = new CatchUp(this);
    private final TableImage queue;
    private final MarkCheck check = new MarkCheck(this);
    private final List<TableImage> tableImages = new ArrayList<>();
    private final IdentityHashMap<Table, TableImage> byTable = new IdentityHashMap<>();
    boolean followsMarks;
    private int tablesSeen;

    Image(Entities entities, Model model, IdBlock block, boolean livingOnly) {
        this.entities = entities;
        this.model = model;
        this.block = block;
        allocator = entities.allocator();
        scan = new Scan(this, livingOnly);
        ids = add(model.ids());
        queue = add(model.tracking().bookkeeping("offstage.queue", block.queue()));
        if (!isSimulation()) {
            add(model.tracking().bookkeeping("offstage.counter", block.counter()));
        }
    }

    /** An empty image of the simulation that sees only living entities, so that the world need not be settled for it. */
    public static Image observing(Entities entities, Model model) {
        return new Image(entities, model, entities.allocator().main(), true);
    }

    public boolean isSimulation() {
        return block == allocator.main();
    }

    /** The ends of the free-id queue, which are recorded and saved but are not logical state. */
    public TableImage queue() {
        return queue;
    }

    public TableImage ids() {
        return ids;
    }

    /** A table image for every table that the world has by now. The list only grows. */
    public List<TableImage> tableImages() {
        int tables = model.components().size()
                + model.longTables().size()
                + model.tracked().size();
        if (tables != tablesSeen) {
            tablesSeen = tables;
            model.components().forEach(this::add);
            if (isSimulation()) {
                model.longTables().forEach(this::add);
                model.tracked().forEach(this::add);
            }
        }
        return tableImages;
    }

    public TableImage tableImage(Table table) {
        tableImages();
        return requireNonNull(byTable.get(table));
    }

    private TableImage add(Table table) {
        return byTable.computeIfAbsent(table, unused -> {
            TableImage tableImage = new TableImage(table, block);
            if (followsMarks) {
                openCursor(tableImage);
            }
            tableImages.add(tableImage);
            return tableImage;
        });
    }

    /** Opens a cursor into each table's change marks. Returns false if it already had them. */
    boolean followMarks() {
        if (followsMarks) {
            return false;
        }
        followsMarks = true;
        tableImages.forEach(Image::openCursor);
        return true;
    }

    private static void openCursor(TableImage tableImage) {
        DirtySet marks = tableImage.table.marks();
        tableImage.cursor = marks == null ? null : marks.openCursor();
        tableImage.distrustMarks();
    }

    /** Closes its cursors. It stays usable, and compares everything from now on. */
    public void ignoreMarks() {
        followsMarks = false;
        records = false;
        for (TableImage tableImage : tableImages) {
            if (tableImage.cursor != null) {
                tableImage.cursor.close();
                tableImage.cursor = null;
            }
            if (tableImage.valueCursor != null) {
                tableImage.valueCursor.close();
                tableImage.valueCursor = null;
            }
        }
    }

    /**
     * Has the next scan compare everything: work that stopped half way may have left a change unmarked. For the marks inside
     * values, that holds for every image.
     */
    public void distrustMarks() {
        tableImages.forEach(TableImage::distrustMarks);
        model.tracked().forEach(TrackedTable::distrustMarks);
    }

    /** Returns the table images, with the marks brought up to date. Call {@link #finish} once they have been scanned. */
    public List<TableImage> beginScan() {
        if (watched == null && isSimulation()) {
            entities.partial().requireWhole();
        }
        model.beginReading();
        return tableImages();
    }

    /** Copies the world as it is now, for an image that keeps no log. */
    public Image capture() {
        return capture(Search.UNMARKED);
    }

    Image capture(Search search) {
        beginScan();
        catchUp.finish();
        scanAll(tableImage -> scan.update(tableImage, search), search != Search.EVERYTHING);
        finish();
        return this;
    }

    /** Brings one table up to date. The action sees each page's differences while they are staged. */
    public void update(TableImage tableImage, Consumer<TableImage> action) {
        scan.update(tableImage, action);
    }

    /** Fills a list with a table's marked entities, without comparing them. If its marks are new, that is all with a row. */
    public void listMarked(TableImage tableImage, IntArrayList out) {
        if (tableImage.known && tableImage.cursor != null) {
            tableImage.cursor.list(block, out);
            return;
        }
        out.clear();
        for (int entity = block.first(), end = end(); entity < end; entity++) {
            if (tableImage.table.has(entity)) {
                out.add(entity);
            }
        }
    }

    /**
     * Stages every row in which the settled world differs. It changes nothing else, so a refusal leaves no trace. Follow
     * it with {@link #finish} once the rows have been taken.
     */
    public void stageChanges() {
        scanAll(scan::stage, true);
        if (watched == null) { // the rows that a watched image lacks would pass for writes without a mark
            check.checkSlice();
        }
    }

    private void scanAll(Consumer<TableImage> action, boolean byMarks) {
        List<TableImage> all = beginScan();
        for (int pass = 0; pass < 2; pass++) {
            for (int i = 0; i < all.size(); i++) {
                // Links come last, once the components that changed are known.
                if (holdsLinks(all.get(i)) == (pass == 1)) {
                    action.accept(all.get(i));
                    if (checksMarks && byMarks) {
                        check.checkAll(all.get(i));
                    }
                }
            }
        }
    }

    private static boolean holdsLinks(TableImage tableImage) {
        return tableImage.table instanceof TrackedTable tracked && tracked.role() == TrackedTable.Role.LINKS;
    }

    /** Refuses a write that a mapper did not mark, if it is in the next slice. Those tables have to be up to date. */
    public void checkAccessMarks() {
        check.checkSlice();
        for (int i = 0; checksMarks && i < tableImages.size(); i++) {
            if (tableImages.get(i).table.marking() == Table.Marking.ACCESS) {
                check.checkAll(tableImages.get(i));
            }
        }
    }

    /** Says that the image and the world agree. */
    public void finish() {
        Links links = model.tracking().links();
        if (links != null && records && isSimulation()) {
            links.clearSuspects();
        }
        for (int i = 0; i < tableImages.size(); i++) {
            TableImage tableImage = tableImages.get(i);
            tableImage.unstage();
            tableImage.dirty.clear();
            tableImage.known = true;
            if (tableImage.cursor != null) {
                scan.clearMarks(tableImage, tableImage.cursor);
            }
        }
    }

    /** Returns its rows as they are now. That copies nothing: the image copies each page before it next writes to it. */
    FrozenImage freeze() {
        Map<Table, List<Rows>> pages = new LinkedHashMap<>();
        for (TableImage tableImage : tableImages) {
            pages.put(tableImage.table, tableImage.freeze(tableImage.table.endRow(end())));
        }
        return new FrozenImage(pages);
    }

    /** Takes a frozen image's rows, and marks those that differ as dirty. Call it as the move of a restore. */
    public void become(FrozenImage frozen) {
        tableImages().forEach(tableImage -> tableImage.become(frozen.pages(tableImage.table)));
    }

    /** One past the block's highest id that was ever used. */
    int end() {
        return Math.min(block.limit(), allocator.end());
    }
}
