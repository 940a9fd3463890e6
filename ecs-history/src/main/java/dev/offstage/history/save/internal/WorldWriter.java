package dev.offstage.history.save.internal;

import static java.util.stream.Collectors.toList;

import com.artemis.annotations.Transient;
import dev.offstage.core.internal.engine.table.ComponentTable;
import dev.offstage.core.internal.engine.table.LongTable;
import dev.offstage.core.internal.engine.table.Model;
import dev.offstage.core.internal.engine.table.Table;
import dev.offstage.core.internal.engine.table.TrackedTable;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Treatment;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Writes a world's ids and tables. */
public final class WorldWriter {
    static final int END = 0;
    static final int COMPONENT = 1;
    static final int ONE_LONG = 2;
    static final int TRACKED = 3;
    static final int LEFT_OUT = 4;
    static final int SEVERAL_LONGS = 5;
    static final int ID_RING = 6;

    private final Model model;
    private final IdAllocator allocator;
    private final IdBlock block;
    private final Encoder out;
    private final KnownTypes types;
    private final ValueWriter values;

    public WorldWriter(IdAllocator allocator, Model model, Names names, Encoder out) {
        this.model = model;
        this.allocator = allocator;
        block = allocator.main();
        this.out = out;
        types = names.types;
        values = new ValueWriter(model, block, names, out);
    }

    /** Gives what could not be written, by field. The output is useless unless there is nothing. */
    public Map<String, String> write() {
        model.beginReading();
        IdBlock.Queue queue = block.queue();
        out.number(block.first());
        out.number(queue.fresh - block.first());
        out.signed(queue.head);
        for (int entity = block.first(); entity < queue.fresh; entity++) {
            out.signed(allocator.slot(entity));
        }
        writeRing(queue);
        for (ComponentTable table : byName(model.components())) {
            writeComponents(table);
        }
        for (LongTable table : byName(model.longTables())) {
            writeLongs(table);
        }
        for (TrackedTable table : byName(model.tracked())) {
            out.number(TRACKED);
            out.name(table.name());
            table.refresh();
            types.addTable(table);
            values.writeRow(table, KnownTypes.saved(table.schema().members()), Table.NO_ENTITY);
        }
        out.number(END);
        return values.problems();
    }

    private void writeRing(IdBlock.Queue queue) {
        if (queue.ringBounds.length > 0) {
            out.number(ID_RING);
            out.number(queue.ringBounds.length);
            IntStream.of(queue.ringBounds).forEach(out::number);
            IntStream.of(queue.ringNext, queue.ringLimit, queue.ringHandedOut).forEach(out::number);
        }
    }

    /** So that equal worlds give equal files, whichever types they met first. */
    private static <T extends Table> List<T> byName(List<T> tables) {
        return tables.stream().sorted(Comparator.comparing(Table::name)).collect(toList());
    }

    private void writeComponents(ComponentTable table) {
        if (entitiesOf(table).length == 0) {
            return;
        } else if (isTransient(table)) {
            out.number(LEFT_OUT);
            out.name(table.label());
            return;
        }
        types.addTable(table);
        List<Member> members = KnownTypes.saved(table.schema().members());
        writeTable(COMPONENT, table, entity -> values.writeRow(table, members, entity));
    }

    private void writeLongs(LongTable table) {
        if (table.bitWidth() == 1) {
            writeTable(ONE_LONG, table, entity -> values.write(table.get(entity), Treatment.COPIED));
            return;
        }
        long[] row = new long[table.bitWidth()];
        writeTable(SEVERAL_LONGS, table, entity -> {
            table.readRow(entity, row, 0);
            out.number(row.length);
            for (long value : row) {
                out.signed(value);
            }
        });
    }

    private static boolean isTransient(ComponentTable table) {
        return table.schema().type().isAnnotationPresent(Transient.class);
    }

    private void writeTable(int kind, Table table, IntConsumer writeRow) {
        int[] entities = entitiesOf(table);
        if (entities.length == 0) {
            return;
        }
        out.number(kind);
        out.name(table.name());
        out.number(entities.length);
        int previous = block.first() - 1;
        for (int entity : entities) {
            out.number(entity - previous - 1L);
            writeRow.accept(entity);
            previous = entity;
        }
    }

    private int[] entitiesOf(Table table) {
        return IntStream.range(block.first(), block.queue().fresh)
                .filter(entity -> allocator.slot(entity) > 0 && table.has(entity))
                .toArray();
    }
}
