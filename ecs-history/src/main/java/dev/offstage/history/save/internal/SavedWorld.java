package dev.offstage.history.save.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The body of a save, parsed and migrated. It names classes but has loaded none. */
final class SavedWorld {
    /** A row is a {@link SavedFields} or a {@code long[]}. */
    @SuppressWarnings("ArrayRecordComponent")
    record SavedTable(int kind, String name, int[] entities, List<Object> rows) {}

    final SavedIds ids;
    final List<SavedTable> tables = new ArrayList<>();
    private final ValueReader values;

    SavedWorld(Decoder in, Migrations migrations) {
        ids = new SavedIds(in);
        values = new ValueReader(migrations);
        for (int kind; (kind = in.upTo(WorldWriter.ID_RING)) != WorldWriter.END; ) {
            if (kind == WorldWriter.ID_RING) {
                ids.readRing(in);
            } else {
                tables.add(readTable(kind, migrations.currentKey(in.name()), in));
            }
        }
        in.requireEnd();
        migrations.apply(values.objects());
    }

    private SavedTable readTable(int kind, String name, Decoder main) {
        if (kind == WorldWriter.TRACKED || kind == WorldWriter.LEFT_OUT) {
            List<Object> rows = kind == WorldWriter.TRACKED ? List.of(requireNonNull(values.read(main))) : List.of();
            return new SavedTable(kind, name, new int[0], rows);
        }
        Decoder in = main.column();
        int[] owners = new int[in.count()];
        Decoder[] columns = new Decoder[kind == WorldWriter.SEVERAL_LONGS ? in.promise(in.upTo(Short.MAX_VALUE)) : 0];
        Arrays.setAll(columns, unused -> main.column());
        List<Object> rows = new ArrayList<>();
        for (int i = 0, entity = ids.first - 1; i < owners.length; i++) {
            entity += in.upTo(ids.slots.length) + 1;
            Decoder.require(ids.slot(entity) > 0, "it has state for an entity that does not exist");
            owners[i] = entity;
            rows.add(kind == WorldWriter.SEVERAL_LONGS ? readLongs(columns) : readValue(kind, in));
        }
        return new SavedTable(kind, name, owners, rows);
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
