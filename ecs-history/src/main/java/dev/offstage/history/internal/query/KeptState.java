package dev.offstage.history.internal.query;

import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.inspect.Part;
import dev.offstage.core.internal.inspect.StateView;
import dev.offstage.core.internal.table.IdTable;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of one kept tick. It is good for as long as that tick's record is not replaced. */
public final class KeptState extends StateView {
    private record Key(Table table, int page) {}

    private final KeptTicks kept;
    private final IdAllocator allocator;
    private final long tick;
    private final Map<Key, Rows> pages = new HashMap<>();

    /** From stable id to entity. It takes reading every page of ids, so it waits for a miss. */
    private @Nullable Long2IntMap index;

    public KeptState(Kernel kernel, KeptTicks kept, long tick) {
        super(kernel.engine().model());
        this.kept = kept;
        this.tick = tick;
        allocator = kernel.entities().allocator();
    }

    @Override
    public long tick() {
        return tick;
    }

    @Override
    public @Nullable Row row(Table table, int entity) {
        int place = placeOf(allocator, table, entity);
        if (place < 0) {
            return null;
        }
        Rows page = page(table, place / TableImage.PAGE);
        return page.has(place % TableImage.PAGE) ? new Row(table, page, place % TableImage.PAGE) : null;
    }

    /** The number of an entity's row in all of a table's pages, or -1 if it can have none. */
    static int placeOf(IdAllocator allocator, Table table, int entity) {
        if (!table.isByEntity()) {
            return 0;
        }
        return allocator.main().contains(entity) && entity < allocator.end()
                ? entity - allocator.main().first()
                : -1;
    }

    private Rows page(Table table, int page) {
        return pages.computeIfAbsent(
                new Key(table, page), key -> kept.page(table, page, tick).copy());
    }

    @Override
    public int entity(long stableId) {
        // An entity keeps its Artemis id for life, so one that lives now needs no search.
        int living = index == null ? allocator.entity(stableId) : -1;
        return living >= 0 && stableId(living) == stableId ? living : index().getOrDefault(stableId, -1);
    }

    private Long2IntMap index() {
        if (index == null) {
            Long2IntMap all = new Long2IntOpenHashMap();
            forEach(model.ids(), all::put);
            index = all;
        }
        return index;
    }

    /** The stable ids of all entities, in order. */
    public long[] entities() {
        return entitiesIn(List.of(model.ids()));
    }

    /** The same for those that have a part. */
    public long[] entitiesWith(Part part) {
        return entitiesIn(part.tables());
    }

    /** How many have a part. */
    public int count(Part part) {
        BitSet found = new BitSet();
        part.tables().forEach(table -> forEach(table, (stableId, entity) -> found.set(entity)));
        return found.cardinality();
    }

    private long[] entitiesIn(List<Table> tables) {
        LongArrayList found = new LongArrayList();
        tables.forEach(table -> forEach(table, (stableId, entity) -> found.add(stableId)));
        long[] sorted = found.toLongArray();
        Arrays.sort(sorted);
        return tables.size() == 1 ? sorted : Arrays.stream(sorted).distinct().toArray();
    }

    private interface Visitor {
        void visit(long stableId, int entity);
    }

    private void forEach(Table table, Visitor visitor) {
        int first = allocator.main().first();
        for (int page = 0; page * TableImage.PAGE < allocator.end() - first; page++) {
            Rows ids = page(model.ids(), page);
            Rows rows = kept.page(table, page, tick);
            for (int row = 0; row < rows.capacity(); row++) {
                if (rows.has(row) && IdTable.ownerOf(ids, row) > 0) {
                    visitor.visit(IdTable.ownerOf(ids, row), first + page * TableImage.PAGE + row);
                }
            }
        }
    }
}
