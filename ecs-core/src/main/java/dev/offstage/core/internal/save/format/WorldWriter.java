package dev.offstage.core.internal.save.format;

import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.graph.FrozenValue;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.save.bytes.Encoder;
import dev.offstage.core.internal.save.names.KnownTypes;
import dev.offstage.core.internal.save.names.Namer;
import dev.offstage.core.internal.table.Column;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.IdTable;
import dev.offstage.core.internal.table.LongTable;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Slot;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.table.TrackedTable;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.core.internal.types.Treatment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the body of a save from a frozen image: its ids and its tables. It touches nothing that play changes. */
public final class WorldWriter {
    static final int END = 0;
    static final int COMPONENT = 1;
    static final int ONE_LONG = 2;
    static final int TRACKED = 3;
    static final int LEFT_OUT = 4;
    static final int SEVERAL_LONGS = 5;
    static final int ID_RING = 6;
    static final int MANIFEST = 7;
    static final int COMMANDS = 8;

    /** Gets one field's value from a row. */
    private interface Field {
        @Nullable
        Object of(Rows rows, int row);
    }

    private final FrozenImage image;
    private final int first;
    private final IdBlock.Queue queue;
    private final List<Rows> ids;
    private final Namer namer;
    private final KnownTypes types;
    private final ValueWriter values;
    private final Map<String, String> problems;
    private final Encoder out = Encoder.inColumns();

    /** @param problems takes what cannot be written, by field. The body is useless unless there is nothing */
    public WorldWriter(FrozenImage image, int first, IdBlock.Queue queue, Namer namer, Map<String, String> problems) {
        this.image = image;
        this.first = first;
        this.queue = queue;
        this.problems = problems;
        ids = image.pages(byName(IdTable.class).get(0));
        this.namer = namer;
        types = namer.types();
        values = new ValueWriter(namer, ref -> {
            if (ref.entity() < first) {
                throw new Refusal("is a component of an entity outside the simulation, which no save holds: make the"
                        + " field derived or transient");
            } else if (!namer.omissions().isWritten(ref.store().type())) {
                throw new Refusal("is held by a @Transient component, which no save holds: make the field derived");
            }
        });
    }

    public byte[] write(Manifest manifest, SavedCommands commands) {
        writeIds();
        out.number(MANIFEST);
        manifest.write(out);
        writeRing();
        byName(ComponentTable.class).forEach(this::writeComponents);
        byName(LongTable.class).stream()
                .filter(table -> !(table instanceof IdTable))
                .forEach(this::writeLongs);
        for (TrackedTable table : byName(TrackedTable.class)) {
            if (namer.omissions().isWritten(table)) {
                out.number(TRACKED);
                out.name(table.name());
                rowWriter(table, out).accept(image.pages(table).get(0), 0);
            }
        }
        if (!commands.slots().isEmpty()) {
            out.number(COMMANDS);
            commands.write(out);
        }
        out.number(END);
        return out.toBytes();
    }

    /** So that equal worlds give equal files, whichever types they met first. */
    private <T extends Table> List<T> byName(Class<T> kind) {
        return image.tables().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .sorted(Comparator.comparing(Table::name))
                .collect(toList());
    }

    private void writeIds() {
        out.number(first);
        out.number(queue.fresh - first);
        out.signed(queue.head);
        for (int entity = first; entity < queue.fresh; entity++) {
            out.signed(slot(entity));
        }
    }

    private void writeRing() {
        if (queue.ringBounds.length > 0) {
            out.number(ID_RING);
            out.number(queue.ringBounds.length);
            IntStream.of(queue.ringBounds).forEach(out::number);
            IntStream.of(queue.ringNext, queue.ringLimit, queue.ringHandedOut).forEach(out::number);
        }
    }

    private long slot(int entity) {
        int page = (entity - first) / TableImage.PAGE;
        return page < ids.size() ? LongTable.valueOf(ids.get(page), (entity - first) % TableImage.PAGE) : 0;
    }

    private void writeComponents(ComponentTable table) {
        int[] entities = entitiesOf(table);
        if (entities.length > 0 && !namer.omissions().isWritten(table)) {
            out.number(LEFT_OUT);
            out.name(table.label());
        } else if (entities.length > 0) {
            Encoder rows = beginTable(COMPONENT, table, entities);
            writeRows(table, entities, rows, rowWriter(table, rows));
        }
    }

    private void writeLongs(LongTable table) {
        int[] entities = entitiesOf(table);
        if (entities.length == 0) {
            return;
        } else if (table.bitWidth() == 1) {
            Encoder rows = beginTable(ONE_LONG, table, entities);
            writeRows(
                    table,
                    entities,
                    rows,
                    (page, row) -> values.write(LongTable.valueOf(page, row), Treatment.COPIED, rows));
            return;
        }
        Encoder rows = beginTable(SEVERAL_LONGS, table, entities);
        rows.number(table.bitWidth());
        Encoder[] columns = new Encoder[table.bitWidth()];
        Arrays.setAll(columns, unused -> out.column());
        writeRows(table, entities, rows, (page, row) -> {
            for (int i = 0; i < columns.length; i++) {
                columns[i].signed(LongTable.valueOf(page, row, i));
            }
        });
    }

    /** Returns the column for its rows. */
    private Encoder beginTable(int kind, Table table, int[] entities) {
        out.number(kind);
        out.name(table.name());
        Encoder rows = out.column();
        rows.number(entities.length);
        return rows;
    }

    private void writeRows(Table table, int[] entities, Encoder rows, ObjIntConsumer<Rows> writeRow) {
        List<Rows> pages = image.pages(table);
        int previous = first - 1;
        for (int entity : entities) {
            rows.number(entity - previous - 1L);
            writeRow.accept(pages.get((entity - first) / TableImage.PAGE), (entity - first) % TableImage.PAGE);
            previous = entity;
        }
    }

    private int[] entitiesOf(Table table) {
        return image.pages(table).stream()
                .flatMapToInt(page -> IntStream.range(page.first, page.first + page.capacity())
                        .filter(entity -> page.has(entity - page.first) && slot(entity) > 0))
                .toArray();
    }

    private ObjIntConsumer<Rows> rowWriter(ObjectTable table, Encoder rows) {
        types.addTable(table);
        WrittenClass written = new WrittenClass(
                SavedNames.of(table.schema().type()), table.schema().members(), namer);
        List<Field> fields =
                written.members.stream().map(member -> fieldOf(table, member)).collect(toList());
        boolean whole = table instanceof TrackedTable tracked && tracked.boxedObject() != null;
        return (page, row) -> {
            values.beginRow(written, rows);
            for (int i = 0; i < fields.size(); i++) {
                Member member = written.members.get(i);
                Object value = fields.get(i).of(page, row);
                try {
                    if (whole && value instanceof FrozenValue tracked) {
                        values.writeTracked(tracked, written.column(i));
                    } else {
                        values.write(value, Namer.treatmentOf(member), written.column(i));
                    }
                } catch (Refusal refusal) {
                    if (!refusal.isSettled() && !namer.omissions().giveUp(member, refusal)) {
                        namer.omissions().giveUp(table, refusal);
                    }
                    problems.putIfAbsent(table.label() + "." + member.name(), refusal.detail());
                }
            }
        };
    }

    private static Field fieldOf(ObjectTable table, Member member) {
        List<Column> columns = table.schema().columns();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            int index = i;
            if (column.holder() == null && column.member().equals(member)) {
                return (rows, row) -> column.decode(rows.bits[row * rows.bitWidth + index]);
            }
        }
        Slot slot = table.schema().slots().stream()
                .filter(it -> it.member().equals(member))
                .findFirst()
                .orElseThrow();
        return slot::frozenValue;
    }
}
