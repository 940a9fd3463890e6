package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.Image.Search;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.log.ChangeLog;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An image that follows the world's change marks, and the log that moves it from tick to tick. */
public final class DenseLog {
    public final Image image;
    public final ChangeLog changes;
    private final StateEngine engine;

    public DenseLog(StateEngine engine, Image image, long maxBytes) {
        this.engine = engine;
        this.image = image;
        changes = new ChangeLog(image, engine.model().weigher(), maxBytes);
    }

    /** As {@link States#restore}. */
    public void restore(long tick, boolean quiet, Runnable arrive) {
        engine.restore(image, quiet ? Search.MARKS : Search.THOROUGH, () -> {
            changes.moveTo(tick);
            arrive.run();
        });
    }

    public Rows page(Table table, int index, long tick) {
        return changes.peek(image.tableImage(table), index, tick);
    }

    public long[] changes(Table table, int entity, BitSet columns, long from, long to) {
        return changes.changes(image.tableImage(table), entity, columns, from, to);
    }

    /** A copy of a tick's record. */
    public FrozenImage freeze(long tick) {
        Map<Table, List<Rows>> pages = new LinkedHashMap<>();
        for (TableImage table : image.tableImages()) {
            List<Rows> copies = new ArrayList<>();
            for (int index = 0; index < table.pageCount(); index++) {
                table.page(index); // so that one without rows knows its place too
                copies.add(changes.peek(table, index, tick).copy());
            }
            pages.put(table.table, copies);
        }
        return new FrozenImage(pages);
    }
}
