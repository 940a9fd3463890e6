package dev.offstage.core.internal.image;

import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.world.Entities;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Hashes a world: a sum over rows, each keyed by its table's name and its stable id, so that no order of ids or types
 * matters. Tests do that on every tick, so it keeps an image with each row's hash, and hashes only the rows that differ
 * now. It compares them all, and trusts no change mark.
 */
final class RowHashes {
    /** The hashes of one table's rows, counted from its first. */
    private static final class Cache {
        long[] hashes = {};

        /** Rows to hash again: those that changed, and those that refer to entities, whose stable ids may have. */
        final BitSet unsure = new BitSet();

        void forgetFound(TableImage rows) {
            for (int i = 0; i < rows.found.size(); i++) {
                unsure.set(rows.found.getInt(i) - rows.first);
            }
        }
    }

    private final Entities entities;
    private final IdAllocator allocator;
    private final Image image;
    private final Hasher hasher;
    private final IdentityHashMap<Table, Cache> caches = new IdentityHashMap<>();

    RowHashes(Entities entities, Model model) {
        this.entities = entities;
        allocator = entities.allocator();
        image = Image.observing(entities, model);
        hasher = new Hasher(model.leaves(), this::stableId);
    }

    private long stableId(int entity) {
        return entities.isAlive(entity) ? allocator.stableId(entity) : 0;
    }

    long sumOf(List<? extends Table> tables) {
        long sum = 0;
        for (Table table : tables) {
            TableImage rows = image.tableImage(table);
            Cache cache = caches.computeIfAbsent(table, unused -> new Cache());
            image.update(rows, cache::forgetFound);
            for (int index = 0; index < rows.pageCount(); index++) {
                sum += sumOfPage(rows, rows.pageOrNone(index), cache);
            }
        }
        return sum;
    }

    private long sumOfPage(TableImage rows, Rows page, Cache cache) {
        Table table = rows.table;
        boolean byEntity = table.isByEntity();
        boolean components = table instanceof ComponentTable;
        long sum = 0;
        for (int row = 0; row < page.capacity(); row++) {
            int entity = page.first + row;
            // A deleted entity, or a component whose removal is delayed, is still there to be compared.
            if (page.present[row] && (!byEntity || entities.isAlive(entity)) && (!components || table.has(entity))) {
                long hash = hash(table, page, row, cache, entity - rows.first);
                sum += term(table, allocator.stableId(entity), hash);
            }
        }
        return sum;
    }

    /** What one row adds to a digest. */
    static long term(Table table, long stableId, long hash) {
        return Hasher.mix(Hasher.mix(table.name().hashCode(), stableId), hash);
    }

    private long hash(Table table, Rows page, int row, Cache cache, int place) {
        if (cache.unsure.get(place)) {
            if (place >= cache.hashes.length) {
                cache.hashes = Arrays.copyOf(cache.hashes, place + place / 2 + 1);
            }
            int seen = hasher.entitiesSeen();
            cache.hashes[place] = table.hash(page, row, hasher);
            cache.unsure.set(place, hasher.entitiesSeen() != seen);
        }
        return cache.hashes[place];
    }
}
