package dev.offstage.history.save.internal.format;

import static java.util.Objects.requireNonNull;

import dev.offstage.history.save.internal.file.Decoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Parses the body of a save, and migrates it. It names classes but loads none. */
public final class SavedWorld {
    /** So many rows are parsed at a time. Their parsed form is several times the size of their objects. */
    private static final int BATCH = 256;

    /**
     * Some rows of a table, each a {@link SavedFields} or a {@code long[]}.
     *
     * @param entitiesInAll of the whole table
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Batch(int kind, String name, int entitiesInAll, int[] entities, List<Object> rows) {}

    final SavedIds ids;
    private final Decoder main;
    private final Migrations migrations;
    private final ValueReader values;

    /** Reads up to the tables. */
    public SavedWorld(Decoder main, Migrations migrations) {
        this.main = main;
        this.migrations = migrations;
        ids = new SavedIds(main);
        values = new ValueReader(migrations);
    }

    /** Hands over each batch as soon as it is parsed, unless there are migrations, which may look at any object. */
    void readTables(Consumer<Batch> bind) {
        if (migrations.steps().isEmpty()) {
            parseTables(bind.andThen(batch -> values.forgetBuilt()));
            return;
        }
        List<Batch> batches = new ArrayList<>();
        parseTables(batches::add);
        migrations.apply(values.objects());
        batches.forEach(bind);
    }

    private void parseTables(Consumer<Batch> out) {
        for (int kind; (kind = main.upTo(WorldWriter.ID_RING)) != WorldWriter.END; ) {
            if (kind == WorldWriter.ID_RING) {
                ids.readRing(main);
                continue;
            }
            String name = migrations.renames().currentKey(main.name());
            if (kind == WorldWriter.TRACKED || kind == WorldWriter.LEFT_OUT) {
                List<Object> rows = kind == WorldWriter.TRACKED ? List.of(readValue(kind, main)) : List.of();
                out.accept(new Batch(kind, name, 0, new int[0], rows));
            } else {
                parseRows(kind, name, main.column(), out);
            }
        }
        main.requireEnd();
    }

    private void parseRows(int kind, String name, Decoder in, Consumer<Batch> out) {
        int count = in.count();
        Decoder[] columns = new Decoder[kind == WorldWriter.SEVERAL_LONGS ? in.promise(in.upTo(Short.MAX_VALUE)) : 0];
        Arrays.setAll(columns, unused -> main.column());
        int entity = ids.first - 1;
        for (int done = 0; done < count; done += BATCH) {
            int[] owners = new int[Math.min(BATCH, count - done)];
            List<Object> rows = new ArrayList<>();
            for (int i = 0; i < owners.length; i++) {
                entity += in.upTo(ids.slots.length) + 1;
                Decoder.require(ids.slot(entity) > 0, "it has state for an entity that does not exist");
                owners[i] = entity;
                rows.add(kind == WorldWriter.SEVERAL_LONGS ? readLongs(columns) : readValue(kind, in));
            }
            out.accept(new Batch(kind, name, count, owners, rows));
        }
    }

    private Object readValue(int kind, Decoder in) {
        Object value = requireNonNull(values.read(in));
        return kind == WorldWriter.ONE_LONG ? new long[] {(Long) value} : value;
    }

    private static long[] readLongs(Decoder[] columns) {
        long[] row = new long[columns.length];
        Arrays.setAll(row, i -> columns[i].signed());
        return row;
    }
}
