package dev.offstage.core.internal.save.format;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.names.Renames;
import dev.offstage.core.internal.save.names.Resolver;
import dev.offstage.core.internal.table.EnabledSystems;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.tick.GaugeUpdate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of one save on its way into one world. It parses the body, and migrates it. */
public final class SavedWorld {
    /** So many rows are parsed at a time. Their parsed form is several times the size of their objects. */
    private static final int BATCH = 256;

    /**
     * Some rows of a table, each a {@link SavedFields}, a {@code long[]}, or null once it has been removed.
     *
     * @param name as the table is called now
     * @param entitiesInAll of the whole table
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Batch(
            int kind, String name, String savedName, int entitiesInAll, int[] entities, List<@Nullable Object> rows) {}

    final SavedIds ids;
    private final int version;
    private final long tick;
    private final Manifest manifest;
    private final Migrations migrations;
    private final Decoder main;
    private final ValueReader values;
    private final Set<String> notes;
    private SavedCommands commands = SavedCommands.NONE;

    /** The kind of the table that is next. */
    private int kind;

    // Both are null unless all has been parsed at once.
    private @Nullable List<Batch> parsed;
    private @Nullable Migrator migrator;

    /** Reads up to the tables. The notes take a sentence for whatever does not carry over as it was. */
    public SavedWorld(int version, long tick, byte[] body, Migrations all, Set<String> notes) {
        this.version = version;
        this.tick = tick;
        this.notes = notes;
        main = Decoder.inColumns(body);
        ids = new SavedIds(main);
        readKind();
        manifest = kind == WorldWriter.MANIFEST ? Manifest.read(main) : Manifest.NONE;
        if (kind == WorldWriter.MANIFEST) {
            readKind();
        }
        migrations = all.since(version, manifest);
        values = new ValueReader(migrations.renames());
    }

    private void readKind() {
        kind = main.upTo(WorldWriter.COMMANDS);
    }

    /** Of the game that wrote it. */
    public int version() {
        return version;
    }

    long tick() {
        return tick;
    }

    public Manifest manifest() {
        return manifest;
    }

    /** Those that this save needs. */
    public Migrations migrations() {
        return migrations;
    }

    public Set<String> notes() {
        return notes;
    }

    /** They are known once the tables have been read. */
    public SavedCommands commands() {
        return commands;
    }

    /** Parses and migrates all of it, unless that has been done. Any thread may. */
    public void parseAll(Resolver names, DoubleConsumer progress) {
        if (parsed == null) {
            List<Batch> batches = new ArrayList<>();
            parseTables(batches::add, progress);
            migrator = new Migrator(migrations, names);
            migrator.apply(values.objects());
            parsed = batches;
        }
    }

    /** Hands over each batch. If they have not been parsed yet, each is forgotten before the next is. */
    void readTables(Consumer<Batch> bind, DoubleConsumer progress) {
        if (parsed == null) {
            parseTables(bind.andThen(batch -> values.forgetBuilt()), progress);
            return;
        }
        for (int i = 0; i < parsed.size(); i++) {
            bind.accept(parsed.get(i));
            progress.accept((i + 1.0) / parsed.size());
        }
    }

    boolean isParsed() {
        return parsed != null;
    }

    // The following are for a save that has been parsed as a whole.

    public Migrator migrator() {
        return requireNonNull(migrator);
    }

    List<SavedValue.Composite> composites() {
        return values.composites();
    }

    List<Batch> trackedBatches() {
        return requireNonNull(parsed).stream()
                .filter(it -> it.kind() == WorldWriter.TRACKED)
                .collect(toList());
    }

    void add(Batch batch) {
        requireNonNull(parsed).add(batch);
    }

    /** The batches of a table, by its present name or by that under which it was dropped. */
    List<Batch> batches(String table) {
        return requireNonNull(parsed).stream()
                .filter(it -> it.name().equals(table) || it.name().equals(Renames.DROPPED + table))
                .collect(toList());
    }

    /** The rows of such a table by entity, or under -1 that of tracked state. */
    public <T> Map<Integer, T> rows(String table, Class<T> type) {
        Map<Integer, T> rows = new TreeMap<>();
        for (Batch batch : batches(table)) {
            for (int i = 0; i < batch.rows().size(); i++) {
                if (batch.rows().get(i) != null) {
                    rows.put(batch.entities()[i], type.cast(batch.rows().get(i)));
                }
            }
        }
        return rows;
    }

    /** The row of tracked state, whether the game that wrote it had declared that or not. */
    public Optional<SavedFields> tracked(String name) {
        String table = Renames.Sort.TRACKED.prefix + name;
        return Stream.of(table, Resolver.otherWayTracked(table))
                .flatMap(it -> rows(it, SavedFields.class).values().stream())
                .findFirst();
    }

    /** The values that such a table of a gauge had on the save's tick. */
    public Map<Integer, Long> gaugeValues(String table) {
        List<String> described = batches(table).isEmpty()
                ? null
                : manifest.table(batches(table).get(0).savedName());
        Map<Integer, Long> byEntity = new TreeMap<>();
        rows(table, long[].class)
                .forEach((entity, row) -> byEntity.put(entity, GaugeUpdate.valueOf(row, described, tick)));
        return byEntity;
    }

    private void parseTables(Consumer<Batch> out, DoubleConsumer progress) {
        for (; kind != WorldWriter.END; readKind()) {
            Decoder.require(kind != WorldWriter.MANIFEST, "its manifest is out of place");
            if (kind == WorldWriter.ID_RING) {
                ids.readRing(main);
            } else if (kind == WorldWriter.COMMANDS) {
                commands = SavedCommands.read(main);
            } else {
                parseTable(main.name(), out.andThen(batch -> progress.accept(main.fractionRead())));
            }
        }
        main.requireEnd();
    }

    private void parseTable(String savedName, Consumer<Batch> out) {
        String name = migrations.renames().key(savedName);
        if (kind == WorldWriter.TRACKED || kind == WorldWriter.LEFT_OUT) {
            List<@Nullable Object> rows = new ArrayList<>();
            if (kind == WorldWriter.TRACKED) {
                rows.add(readValue(main));
            }
            if (name.equals(TrackedTable.UNDECLARED + "enabled systems")
                    && rows.get(0) instanceof SavedFields box
                    && box.get("value") instanceof String text) {
                box.set("value", EnabledSystems.renamed(text, migrations.renames()::className));
            }
            out.accept(new Batch(kind, name, savedName, 0, new int[] {Table.NO_ENTITY}, rows));
            return;
        }
        Decoder in = main.column();
        int count = in.count();
        Decoder[] columns = new Decoder[kind == WorldWriter.SEVERAL_LONGS ? in.promise(in.upTo(Short.MAX_VALUE)) : 0];
        Arrays.setAll(columns, unused -> main.column());
        int entity = ids.first - 1;
        for (int done = 0; done < count; done += BATCH) {
            int[] owners = new int[Math.min(BATCH, count - done)];
            List<@Nullable Object> rows = new ArrayList<>();
            for (int i = 0; i < owners.length; i++) {
                entity += in.upTo(ids.slots.length) + 1;
                Decoder.require(ids.slot(entity) > 0, "it has state for an entity that does not exist");
                owners[i] = entity;
                rows.add(kind == WorldWriter.SEVERAL_LONGS ? readLongs(columns) : readValue(in));
            }
            out.accept(new Batch(kind, name, savedName, count, owners, rows));
        }
    }

    private Object readValue(Decoder in) {
        Object value = requireNonNull(values.read(in));
        return kind == WorldWriter.ONE_LONG ? new long[] {(Long) value} : value;
    }

    private static long[] readLongs(Decoder[] columns) {
        long[] row = new long[columns.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = columns[i].signed();
        }
        return row;
    }
}
