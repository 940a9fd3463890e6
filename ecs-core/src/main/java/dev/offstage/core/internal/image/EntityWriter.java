package dev.offstage.core.internal.image;

import com.artemis.World;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Rows;
import java.util.BitSet;
import java.util.List;

/** The part of a restore that deletes and creates entities, until each id has the owner that the image gives it. */
@SuppressWarnings("ReferenceEquality")
final class EntityWriter {
    private final Image image;
    private final TableImage ids;
    private final IdAllocator allocator;
    private final World world;
    private final Touched touched;

    /** The entities to delete even if they have the right stable id, counted from the block's first id. */
    private final BitSet replaced = new BitSet();

    EntityWriter(Image image, Touched touched) {
        this.image = image;
        this.touched = touched;
        ids = image.ids;
        allocator = image.allocator;
        world = image.entities.world();
    }

    /** Has the entities of these rows deleted, and made anew if the image has them. */
    void replace(BitSet rows) {
        replaced.or(rows);
        ids.dirty.or(rows);
    }

    /**
     * Deletes whoever does not own their id in the image, and returns whether there was anybody. Their callbacks may have
     * created others, which are then dirty.
     *
     * @param firstNewcomer the first stable id that was given out during the restore
     */
    boolean deleteStrays(long firstNewcomer) {
        List<ComponentTable> tables = image.model.components();
        boolean any = false;
        for (int row = ids.dirty.nextSetBit(0); row >= 0; row = ids.dirty.nextSetBit(row + 1)) {
            long slot = allocator.slot(ids.first + row);
            if (slot > 0 && (slot != slotInImage(row) || slot >= firstNewcomer || replaced.get(row))) {
                for (int i = 0; i < tables.size(); i++) {
                    tables.get(i).releaseForeign(ids.first + row);
                }
                world.delete(ids.first + row);
                touched.deleted.set(row);
                any = true;
            }
        }
        replaced.clear();
        return any;
    }

    /** Creates the entities that the world lacks, marks their rows as dirty, and returns whether there were any. */
    boolean createMissing() {
        BitSet created = new BitSet();
        for (int row = ids.dirty.nextSetBit(0); row >= 0; row = ids.dirty.nextSetBit(row + 1)) {
            long slot = slotInImage(row);
            if (slot > 0 && allocator.slot(ids.first + row) <= 0) {
                allocator.revive(world, ids.first + row);
                created.set(row);
                touched.created.set(row);
                touched.changed.set(row);
            }
            allocator.setSlot(ids.first + row, slot);
        }
        for (TableImage rows : image.tableImages()) {
            if (rows != ids && rows.table.isByEntity()) {
                markExisting(rows, created);
            }
        }
        ids.dirty.clear();
        return !created.isEmpty();
    }

    /** Goes a page at a time, because most tables have no rows in most pages. */
    private static void markExisting(TableImage rows, BitSet among) {
        for (int index = 0; index < rows.pageCount(); index++) {
            Rows page = rows.pageOrNone(index);
            int first = index * TableImage.PAGE;
            for (int row = page.capacity() == 0 ? -1 : among.nextSetBit(first);
                    row >= 0 && row < first + page.capacity();
                    row = among.nextSetBit(row + 1)) {
                if (page.has(row - first)) {
                    rows.dirty.set(row);
                }
            }
        }
    }

    private long slotInImage(int row) {
        return LongTable.valueOf(ids.pageOrNone(row / TableImage.PAGE), row % TableImage.PAGE);
    }
}
