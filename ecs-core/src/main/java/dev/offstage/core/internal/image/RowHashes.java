package dev.offstage.core.internal.image;

import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Hashes a world: a sum over rows, each keyed by its table's name and its stable id, so that no order of ids or types
 * matters. Tests do that on every tick, so it remembers each row with its hash, and hashes only those that differ now.
 * It compares them all, and trusts no change mark.
 */
public final class RowHashes {
    /** One table's rows as they were last hashed. */
    private static final class Memory {
        final Rows rows;
        final Rows scratch;
        long[] hashes = {};

        /** Rows to hash again: those that changed, and those that refer to entities, whose stable ids may have. */
        final BitSet unsure = new BitSet();

        Memory(Table table, int first) {
            rows = new Rows(table, first);
            scratch = new Rows(table, 0);
        }
    }

    private final IdAllocator allocator;
    private final IntPredicate isAlive;
    private final Hasher hasher;
    private final IdentityHashMap<Table, Memory> memories = new IdentityHashMap<>();
    private final IntArrayList suspects = new IntArrayList();

    /** By row; zero for nobody. */
    private long[] stableIds = {};

    RowHashes(IdAllocator allocator, Leaves leaves, IntPredicate isAlive) {
        this.allocator = allocator;
        this.isAlive = isAlive;
        hasher = new Hasher(leaves, entity -> isAlive.test(entity) ? allocator.stableId(entity) : 0);
    }

    long of(List<? extends Table> entityTables, List<TrackedTable> tracked) {
        int first = allocator.main().first();
        int count = Math.max(0, allocator.end() - first);
        stableIds = stableIds.length == count ? stableIds : new long[count];
        for (int row = 0; row < count; row++) {
            stableIds[row] = isAlive.test(first + row) ? allocator.slot(first + row) : 0;
        }
        long sum = 0;
        for (Table table : entityTables) {
            Memory memory = update(table, first, count);
            long name = table.name().hashCode();
            for (int row = 0; row < count; row++) {
                // A component whose removal is delayed is still there to be compared.
                if (memory.rows.has(row) && stableIds[row] != 0 && table.has(first + row)) {
                    sum += Hasher.mix(Hasher.mix(name, stableIds[row]), hash(table, memory, row));
                }
            }
        }
        for (Table table : tracked) {
            sum += Hasher.mix(
                    Hasher.mix(table.name().hashCode(), 0), hash(table, update(table, Table.NO_ENTITY, 1), 0));
        }
        return sum;
    }

    private Memory update(Table table, int first, int count) {
        Memory memory = memories.get(table);
        if (memory == null) {
            memory = new Memory(table, first);
            memories.put(table, memory);
        }
        suspects.clear();
        table.findSuspects(memory.rows, first, first + count, suspects);
        for (int i = 0; i < suspects.size(); i++) {
            int entity = suspects.getInt(i);
            int row = entity - first;
            memory.rows.ensureRow(row);
            if (!table.has(entity) || (entity != Table.NO_ENTITY && stableIds[row] == 0)) {
                memory.rows.clear(row);
                continue;
            }
            memory.scratch.set(0, memory.rows, row);
            table.read(entity, memory.scratch, 0);
            if (!memory.scratch.same(0, memory.rows, row)) {
                memory.rows.set(row, memory.scratch, 0);
                memory.unsure.set(row);
            }
        }
        return memory;
    }

    private long hash(Table table, Memory memory, int row) {
        if (memory.unsure.get(row)) {
            if (row >= memory.hashes.length) {
                memory.hashes = Arrays.copyOf(memory.hashes, memory.rows.capacity());
            }
            int seen = hasher.entitiesSeen();
            memory.hashes[row] = table.hash(memory.rows, row, hasher);
            memory.unsure.set(row, hasher.entitiesSeen() != seen);
        }
        return memory.hashes[row];
    }
}
