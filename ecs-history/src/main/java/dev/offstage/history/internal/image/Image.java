package dev.offstage.history.internal.image;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A copy of the state of one block of ids: a {@link Sheet} per table. */
public final class Image {
    /** How hard to look for differences. */
    public enum Search {
        /** Compare everything, but trust the marks of the tables that have them. */
        THOROUGH,
        /** Look only at marks and at entities that were created, deleted or recomposed. */
        MARKS
    }

    final Kernel kernel;
    final IdBlock block;
    final Sheet ids;
    private final Sheet queue;
    private final boolean ownsMarks;
    private final List<Sheet> sheets = new ArrayList<>();
    private final IdentityHashMap<Table, Sheet> byTable = new IdentityHashMap<>();
    private final IntArrayList suspects = new IntArrayList();
    private final @Nullable Compositions compositions;
    private int tablesSeen;

    /** A block has at most one image that owns its change marks. Any other finds every difference by comparing. */
    public Image(Kernel kernel, IdBlock block, boolean ownsMarks) {
        this.kernel = kernel;
        this.block = block;
        this.ownsMarks = ownsMarks;
        Model model = kernel.model();
        ids = add(model.ids());
        queue = add(model.bookkeeping("offstage.queue", block.queue()));
        if (!isSimulation()) {
            add(model.bookkeeping("offstage.counter", block.counter()));
        }
        compositions = ownsMarks ? new Compositions(this) : null;
    }

    public boolean isSimulation() {
        return block == kernel.ledger().main();
    }

    /** The ends of the free-id queue, which are recorded and saved but are not logical state. */
    public Sheet queue() {
        return queue;
    }

    public Sheet ids() {
        return ids;
    }

    /** A sheet for every table that the world has by now. The list only grows. */
    public List<Sheet> sheets() {
        Model model = kernel.model();
        int tables = model.components().size()
                + model.alarms().size()
                + model.tracked().size();
        if (tables != tablesSeen) {
            tablesSeen = tables;
            model.components().forEach(this::add);
            if (isSimulation()) {
                model.alarms().forEach(this::add);
                model.tracked().forEach(this::add);
            }
        }
        return sheets;
    }

    public Sheet sheet(Table table) {
        sheets();
        return requireNonNull(byTable.get(table));
    }

    private Sheet add(Table table) {
        return byTable.computeIfAbsent(table, unused -> {
            Sheet sheet = new Sheet(table, table instanceof TrackedTable ? Table.NO_ENTITY : block.first());
            if (ownsMarks) {
                sheet.marks.watch();
            }
            sheets.add(sheet);
            return sheet;
        });
    }

    /** Copies the world as it is now, for an image that keeps no log. */
    public Image capture() {
        stageChanges();
        sheets.forEach(Sheet::accept);
        finish();
        return this;
    }

    /**
     * Stages every row in which the settled world differs. It changes nothing else, so a refusal leaves no trace. Follow
     * it with {@link #finish} once the rows have been taken.
     */
    public void stageChanges() {
        List<Sheet> all = markedSheets();
        for (int i = 0; i < all.size(); i++) {
            Sheet sheet = all.get(i);
            sheet.found.clear();
            forEachSuspect(sheet, Search.THOROUGH, entity -> stage(sheet, entity));
            if (kernel.checksMarks() && trustsMarks(sheet)) {
                checkMarks(sheet);
            }
        }
    }

    /** The sheets, with their marks brought up to date. */
    List<Sheet> markedSheets() {
        if (compositions != null) {
            compositions.markSheets();
        }
        return sheets();
    }

    private void stage(Sheet sheet, int entity) {
        if (sheet.table instanceof ComponentTable components
                && !kernel.ledger().isOwned(entity)
                && components.has(entity)) {
            components.dropLeaked(entity);
        }
        sheet.stage(entity);
    }

    private void checkMarks(Sheet sheet) {
        IntSet marked = new IntOpenHashSet(sheet.found);
        sheet.found.clear();
        compareAll(sheet, sheet::stage);
        for (int entity : sheet.found) {
            if (!marked.contains(entity)) {
                throw new OffstageException(sheet.table.label() + " of entity " + entity + " changed without a change"
                        + " mark. Call mark(entity) wherever it is written, or remove @Marked from it.");
            }
        }
    }

    /** Says that the image and the world agree. */
    public void finish() {
        if (compositions != null) {
            compositions.catchUp();
        }
        for (int i = 0; i < sheets.size(); i++) {
            Sheet sheet = sheets.get(i);
            sheet.unstage();
            sheet.known = true;
            if (ownsMarks) {
                sheet.marks.clear(block);
            }
        }
    }

    /** Marks as dirty each row in which the world differs, or holds something that cannot even be read. */
    void findDirty(Sheet sheet, Search search) {
        forEachSuspect(sheet, search, entity -> {
            sheet.found.clear();
            try {
                stage(sheet, entity);
            } catch (OffstageException unreadable) {
                sheet.found.add(entity);
            }
            if (!sheet.found.isEmpty()) {
                sheet.markDirty(entity);
            }
        });
        sheet.found.clear();
    }

    private boolean trustsMarks(Sheet sheet) {
        return ownsMarks && sheet.known && sheet.table.marks() != null;
    }

    private void forEachSuspect(Sheet sheet, Search search, IntConsumer action) {
        if (sheet.table instanceof TrackedTable) {
            action.accept(Table.NO_ENTITY);
        } else if (trustsMarks(sheet) || (search == Search.MARKS && ownsMarks && sheet.known)) {
            suspects.clear();
            sheet.marks.list(block, suspects);
            sheet.prefetch(suspects, 0, suspects.size());
            sheet.prefetchWorld(suspects);
            suspects.forEach(action);
        } else {
            compareAll(sheet, action);
        }
    }

    private void compareAll(Sheet sheet, IntConsumer action) {
        int end = end();
        for (int from = block.first(); from < end; from += Sheet.PAGE) {
            suspects.clear();
            sheet.table.findSuspects(sheet.page(sheet.pageOf(from)), from, Math.min(end, from + Sheet.PAGE), suspects);
            for (int i = 0; i < suspects.size(); i++) {
                action.accept(suspects.getInt(i));
            }
        }
    }

    int end() {
        return Math.min(block.limit(), kernel.ledger().end());
    }
}
