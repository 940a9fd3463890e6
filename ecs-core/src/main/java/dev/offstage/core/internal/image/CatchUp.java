package dev.offstage.core.internal.image;

import dev.offstage.core.internal.table.Table;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/** Brings an image that follows change marks nearly up to date in small slices, while the world goes on ticking. */
final class CatchUp {
    private final Image image;
    /** The entities whose marks have been taken from the table's cursor. Those before {@link #done} have been read. */
    private final IntArrayList backlog = new IntArrayList(0);

    private int done;
    private int table = -1;

    CatchUp(Image image) {
        this.image = image;
    }

    /** Reads up to a page's worth of marked rows. Returns false once it has been through every table. */
    boolean slice() {
        List<TableImage> tables = image.beginScan();
        if (done < backlog.size()) {
            readOn();
            return true;
        } else if (table + 1 == tables.size()) {
            return false;
        }
        TableImage rows = tables.get(++table);
        if (rows.known && rows.cursor != null && rows.table.marking() != Table.Marking.PRESENCE) {
            rows.cursor.list(image.block, backlog);
            rows.cursor.clear();
            done = 0;
        }
        return true;
    }

    private void readOn() {
        int end = Math.min(backlog.size(), done + TableImage.PAGE);
        image.scan.update(image.tableImages().get(table), backlog, done, end);
        done = end;
    }

    /** Reads the rows whose marks it has taken, and starts from the first table next time. Call it before any scan. */
    void finish() {
        while (done < backlog.size()) {
            readOn();
        }
        backlog.clear();
        backlog.trim();
        done = 0;
        table = -1;
    }
}
