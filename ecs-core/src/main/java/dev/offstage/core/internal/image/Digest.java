package dev.offstage.core.internal.image;

import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.world.Entities;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The hash of all of a world's logical state. */
public final class Digest {
    private final Entities entities;
    private final Model model;
    /** Weak, because it holds a copy of the state that only makes the next digest quicker. */
    private WeakReference<@Nullable RowHashes> last = new WeakReference<>(null);

    private int keysAtLast;

    public Digest(Entities entities, Model model) {
        this.entities = entities;
        this.model = model;
    }

    /** What {@link #compute} returned when the world was as in an image, whose ids begin at {@code first}. */
    static long of(Model model, int first, FrozenImage image) {
        List<Rows> ids = image.pages(model.ids());
        IntToLongFunction stableIds = entity -> {
            int page = (entity - first) / TableImage.PAGE;
            return entity < first || page >= ids.size()
                    ? 0
                    : Math.max(0, LongTable.valueOf(ids.get(page), (entity - first) % TableImage.PAGE));
        };
        Hasher hasher = new Hasher(model.leaves(), stableIds);
        List<Table> tables = new ArrayList<>(model.entityTables());
        tables.addAll(model.trackedInDigest());
        long sum = 0;
        for (Table table : tables) {
            List<Rows> pages = image.pages(table);
            for (int page = 0; page < pages.size(); page++) {
                Rows rows = pages.get(page);
                for (int row = 0; row < rows.capacity(); row++) {
                    long stableId =
                            table.isByEntity() ? stableIds.applyAsLong(first + page * TableImage.PAGE + row) : 0;
                    if (rows.has(row) && (stableId != 0 || !table.isByEntity())) {
                        sum += RowHashes.term(table, stableId, table.hash(rows, row, hasher));
                    }
                }
            }
        }
        return sum;
    }

    public long compute() {
        model.beginReading();
        RowHashes hashes = last.get();
        int keys = model.catalog().sharedObjects().named();
        if (hashes == null || keysAtLast != keys) {
            hashes = new RowHashes(entities, model);
            keysAtLast = keys;
        }
        last.clear(); // a refusal leaves it half done
        long hash = hashes.sumOf(model.entityTables()) + hashes.sumOf(model.trackedInDigest());
        last = new WeakReference<>(hashes);
        return hash;
    }
}
