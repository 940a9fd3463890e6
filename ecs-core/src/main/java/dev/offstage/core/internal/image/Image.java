package dev.offstage.core.internal.image;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.Links;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.world.Entities;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A copy of the state of one block of ids: a {@link TableImage} per table. */
public final class Image {
    /** How hard to look for differences. */
    public enum Search {
        /** Compare everything, but trust the marks of the tables that have them. */
        THOROUGH,
        /** Look only at marks and at entities that were created, deleted or recomposed. */
        MARKS,
        /** Take every entity's rows for different, without reading them. */
        NONE
    }

    /** What an image makes of change marks. A block has at most one image that does not ignore them. */
    enum Marks {
        /** It finds every difference by comparing. */
        IGNORED,
        TRUSTED,
        /** It compares as well, and refuses a change without a mark. */
        CHECKED
    }

    final Entities entities;
    final IdAllocator allocator;
    final Model model;
    final IdBlock block;
    final TableImage ids;
    private final TableImage queue;
    final boolean ownsMarks;
    private final boolean checksMarks;
    private final List<TableImage> tableImages = new ArrayList<>();
    private final IdentityHashMap<Table, TableImage> byTable = new IdentityHashMap<>();
    private final IntArrayList suspects = new IntArrayList();
    private final @Nullable Compositions compositions;
    private int tablesSeen;

    Image(Entities entities, Model model, IdBlock block, Marks marks) {
        this.entities = entities;
        this.model = model;
        this.block = block;
        allocator = entities.allocator();
        ownsMarks = marks != Marks.IGNORED;
        checksMarks = marks == Marks.CHECKED;
        ids = add(model.ids());
        queue = add(model.tracking().bookkeeping("offstage.queue", block.queue()));
        if (!isSimulation()) {
            add(model.tracking().bookkeeping("offstage.counter", block.counter()));
        }
        compositions = ownsMarks ? new Compositions(this) : null;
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
            TableImage tableImage =
                    new TableImage(table, table instanceof TrackedTable ? Table.NO_ENTITY : block.first());
            if (ownsMarks) {
                tableImage.marks.watch();
            }
            tableImages.add(tableImage);
            return tableImage;
        });
    }

    /** Copies the world as it is now, for an image that keeps no log. */
    public Image capture() {
        stageChanges();
        tableImages.forEach(TableImage::accept);
        finish();
        return this;
    }

    /** Takes a frozen image's rows, and marks those that differ as dirty. It is a move for a restore. */
    public void become(FrozenImage frozen) {
        tableImages().forEach(tableImage -> tableImage.become(frozen.pages(tableImage.table)));
    }

    /**
     * Stages every row in which the settled world differs. It changes nothing else, so a refusal leaves no trace. Follow
     * it with {@link #finish} once the rows have been taken.
     */
    public void stageChanges() {
        List<TableImage> all = markedTables();
        TableImage links = null;
        for (int i = 0; i < all.size(); i++) {
            if (holdsLinks(all.get(i))) {
                links = all.get(i);
            } else {
                stageChanges(all.get(i));
            }
        }
        if (links != null) {
            stageChanges(links); // once the components that changed are known
        }
    }

    private static boolean holdsLinks(TableImage tableImage) {
        return tableImage.table instanceof TrackedTable tracked && tracked.role() == TrackedTable.Role.LINKS;
    }

    private void stageChanges(TableImage tableImage) {
        tableImage.found.clear();
        forEachSuspect(tableImage, Search.THOROUGH, entity -> stage(tableImage, entity));
        if (checksMarks && trustsMarks(tableImage)) {
            checkMarks(tableImage);
        } else if (checksMarks && tableImage.table instanceof TrackedTable tracked) {
            tracked.checkMarks(tableImage.staged, 0);
        }
    }

    /** The table images, with their marks brought up to date. */
    List<TableImage> markedTables() {
        model.beginReading();
        if (compositions != null) {
            compositions.markTables();
        }
        return tableImages();
    }

    /** Artemis would hand a component that was created on a deleted entity to the id's next owner. */
    void dropIfLeaked(Table table, int entity) {
        if (table instanceof ComponentTable components && !allocator.isOwned(entity) && components.has(entity)) {
            components.dropLeaked(entity);
        }
    }

    private void stage(TableImage tableImage, int entity) {
        dropIfLeaked(tableImage.table, entity);
        if (ownsMarks && !tableImage.known && tableImage.table instanceof TrackedTable tracked) {
            tracked.distrustMarks();
        }
        Links links = model.tracking().links();
        if (links != null && ownsMarks && tableImage.known && holdsLinks(tableImage)) {
            links.amongSuspects(() -> tableImage.stage(entity, true));
        } else if (tableImage.stage(entity, ownsMarks) && links != null && entity != Table.NO_ENTITY) {
            links.suspect(entity);
        }
    }

    private void checkMarks(TableImage tableImage) {
        IntSet marked = new IntOpenHashSet(tableImage.found);
        tableImage.found.clear();
        compareAll(tableImage, entity -> tableImage.stage(entity, false));
        for (int entity : tableImage.found) {
            if (!marked.contains(entity)) {
                throw new OffstageException(
                        tableImage.table.label() + " of entity " + entity + " changed without a change"
                                + " mark. Call mark(entity) wherever it is written, or remove @Marked from it.");
            }
        }
    }

    /** Says that the image and the world agree. */
    public void finish() {
        if (compositions != null) {
            compositions.catchUp();
        }
        Links links = model.tracking().links();
        if (links != null && ownsMarks && isSimulation()) {
            links.clearSuspects();
        }
        for (int i = 0; i < tableImages.size(); i++) {
            TableImage tableImage = tableImages.get(i);
            tableImage.unstage();
            tableImage.dirty.clear();
            tableImage.known = true;
            if (ownsMarks) {
                tableImage.marks.clear(block);
            }
        }
    }

    /** Has the next search compare everything: work that stopped half way may have left a change unmarked. */
    void distrustMarks() {
        tableImages.forEach(tableImage -> tableImage.known = false);
    }

    /** Marks as dirty each row in which the world differs, or holds something that cannot even be read. */
    void findDirty(TableImage tableImage, Search search) {
        if (search == Search.NONE && !(tableImage.table instanceof TrackedTable)) {
            for (int entity = block.first(), end = end(); entity < end; entity++) {
                if (tableImage.table.has(entity)) {
                    dropIfLeaked(tableImage.table, entity);
                    tableImage.markDirty(entity);
                }
            }
            return;
        }
        forEachSuspect(tableImage, search, entity -> {
            tableImage.found.clear();
            try {
                stage(tableImage, entity);
            } catch (OffstageException unreadable) {
                tableImage.found.add(entity);
            }
            if (!tableImage.found.isEmpty()) {
                tableImage.markDirty(entity);
            }
        });
        tableImage.found.clear();
    }

    private boolean trustsMarks(TableImage tableImage) {
        return ownsMarks && tableImage.known && tableImage.table.marks() != null;
    }

    private void forEachSuspect(TableImage tableImage, Search search, IntConsumer action) {
        if (tableImage.table instanceof TrackedTable) {
            action.accept(Table.NO_ENTITY);
        } else if (trustsMarks(tableImage) || (search == Search.MARKS && ownsMarks && tableImage.known)) {
            suspects.clear();
            tableImage.marks.list(block, suspects);
            tableImage.prefetch(suspects, 0, suspects.size());
            tableImage.prefetchWorld(suspects);
            suspects.forEach(action);
        } else {
            compareAll(tableImage, action);
        }
    }

    private void compareAll(TableImage tableImage, IntConsumer action) {
        int end = end();
        for (int from = block.first(); from < end; from += TableImage.PAGE) {
            suspects.clear();
            tableImage.table.findSuspects(
                    tableImage.page(tableImage.pageOf(from)), from, Math.min(end, from + TableImage.PAGE), suspects);
            for (int i = 0; i < suspects.size(); i++) {
                action.accept(suspects.getInt(i));
            }
        }
    }

    int end() {
        return Math.min(block.limit(), allocator.end());
    }
}
