package dev.offstage.core.internal.image;

import dev.offstage.core.internal.image.Image.Search;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.table.TrackedTable.Role;
import java.util.List;
import java.util.Set;

/** The part of a restore that writes the state outside entities. */
final class TrackedWriter {
    private final Image image;

    TrackedWriter(Image image) {
        this.image = image;
    }

    /** Writes the tables of some roles. It compares them afresh, because creating components and running callbacks can change any tracked state. */
    void write(Set<Role> roles) {
        List<TableImage> tableImages = image.tableImages();
        int disturbed = writeFirst(tableImages, tableImages.size(), roles);
        writeFirst(tableImages, disturbed, roles);
    }

    /** Writes the first tables, and returns how many of them a setter or a constructor may have disturbed since. */
    private int writeFirst(List<TableImage> tableImages, int count, Set<Role> roles) {
        int disturbed = 0;
        for (int i = 0; i < count; i++) {
            TableImage tableImage = tableImages.get(i);
            if (tableImage.table instanceof TrackedTable table && roles.contains(table.role())) {
                tableImage.dirty.clear();
                image.scan.findDirty(tableImage, Search.UNMARKED, false);
                if (!tableImage.dirty.isEmpty() && !write(table, tableImage) && table.role() == Role.GAME) {
                    disturbed = i + 1;
                }
                tableImage.dirty.clear();
            }
        }
        return disturbed;
    }

    /** Returns whether it surely ran none of the game's code. */
    private static boolean write(TrackedTable table, TableImage tableImage) {
        if (tableImage.found.isEmpty()) { // what is there now cannot be read
            table.write(Table.NO_ENTITY, tableImage.pageOrNone(0), 0);
            return false;
        }
        return table.rewrite(tableImage.pageOrNone(0), tableImage.staged);
    }
}
