package dev.offstage.history.internal.timeline;

import com.artemis.Component;
import dev.offstage.OffstageException;
import dev.offstage.core.Difference;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.ComponentTable;
import dev.offstage.core.internal.table.FieldColumns;
import dev.offstage.core.internal.table.IdTable;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.query.StateDiff;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Ticks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Answers questions about kept ticks from their pages. */
public final class Queries {
    private final Kernel kernel;
    private final Model model;
    private final IdAllocator allocator;
    private final IdBlock block;
    private final Line line;
    private final PastReader past;
    private final Mover mover;

    Queries(Kernel kernel, IdBlock block, Line line, PastReader past, Mover mover) {
        this.kernel = kernel;
        this.block = block;
        this.line = line;
        this.past = past;
        this.mover = mover;
        model = kernel.engine().model();
        allocator = kernel.entities().allocator();
    }

    /** The page that has an entity of the block, at a kept tick. It is good for one more call, and is not to be written to. */
    public Rows pageAt(Table table, int entity, long tick) {
        int index = (entity - block.first()) / TableImage.PAGE;
        WatchedRewind rewind = mover.watchedRewind();
        Rows watched =
                rewind != null && rewind.isInPart() ? rewind.window().page(table, index, rowOf(entity), tick) : null;
        return watched != null ? watched : past.page(table, index, tick);
    }

    /** Where an entity of the block is in its page. */
    public int rowOf(int entity) {
        return (entity - block.first()) % TableImage.PAGE;
    }

    /** The table of a logical component type. A derived one is refused. */
    public ComponentTable table(Class<? extends Component> type) {
        ComponentTable table = model.component(type);
        if (table == null) {
            throw new OffstageException(type.getSimpleName() + " is derived, so it has no history. Ask about the"
                    + " component that it is derived from.");
        }
        return table;
    }

    /** Who had the id at a kept tick: a positive number that no other entity of this timeline has, or 0 for nobody. */
    public long ownerAt(int entity, long tick) {
        return block.contains(entity) ? IdTable.ownerOf(pageAt(model.ids(), entity, tick), rowOf(entity)) : 0;
    }

    /** The row of whoever had the id at a kept tick, or null. It is good until the next query, record or move. */
    private @Nullable Row rowAt(Table table, int entity, long tick) {
        if (!block.contains(entity)) {
            return null;
        }
        Rows page = pageAt(table, entity, tick);
        return page.has(rowOf(entity)) ? new Row(table, page, rowOf(entity)) : null;
    }

    /** Whether the id belongs to a living entity that did not have it at that tick. */
    private boolean isSomebodyElse(int entity, long tick) {
        long owner = allocator.slot(entity);
        return owner > 0 && owner != ownerAt(entity, tick);
    }

    public <T extends Component> @Nullable T valueAt(int entity, Class<T> type, long tick) {
        ComponentTable table = table(type);
        line.indexOf(tick);
        Row row = isSomebodyElse(entity, tick) ? null : rowAt(table, entity, tick);
        return row == null ? null : type.cast(table.copyOf(row));
    }

    public long[] changes(int entity, Class<? extends Component> type, long from, long to, String... fields) {
        ComponentTable table = table(type);
        BitSet columns = FieldColumns.allOf(table, fields);
        Ticks ticks = line.ticks();
        if (ticks.size() == 0 || !block.contains(entity)) {
            return new long[0];
        }
        long first = Math.max(from, ticks.tick(0) + 1);
        long[] changes = past.changes(table, entity, columns, first, to);
        if (changes.length == 0) {
            return changes;
        }
        long followed = followedIn(entity, changes);
        // The id's slot changes only at births and deaths, so its owner need only be looked up at those.
        long[] handovers = handovers(entity, first, to);
        LongArrayList own = new LongArrayList();
        for (int i = 0, next = 0; i <= handovers.length; i++) {
            long end = i < handovers.length ? handovers[i] : Long.MAX_VALUE;
            int start = next;
            while (next < changes.length && changes[next] < end) {
                next++;
            }
            if (next > start && ownerAt(entity, changes[start]) == followed) {
                own.addElements(own.size(), changes, start, next - start);
            } else if (next > start && ownerAt(entity, keptBefore(changes[start])) == followed) {
                own.add(changes[start]); // its death
            }
        }
        return own.toLongArray();
    }

    /** The id's present owner; or if it is free, that of the last of these changes up to the cursor, or else of the first. */
    private long followedIn(int entity, long[] changes) {
        long owner = allocator.slot(entity);
        if (owner > 0) {
            return owner;
        }
        int found = Arrays.binarySearch(changes, line.cursor());
        long tick = changes[found >= 0 ? found : Math.max(0, -found - 2)];
        owner = ownerAt(entity, tick);
        return owner > 0 ? owner : ownerAt(entity, keptBefore(tick));
    }

    /**
     * The owner that an id stands for in a question about some kept ticks: its present one, or if it is free, the last
     * since those ticks, or else the next. 0 if there is none.
     */
    public long followed(int entity, long from, long to) {
        long owner = allocator.slot(entity);
        if (owner > 0) {
            return owner;
        }
        long now = line.cursor();
        owner = ownerAt(entity, Math.min(from, now));
        for (long tick : handovers(entity, Math.min(from, now) + 1, Math.max(to, now))) {
            long next = ownerAt(entity, tick);
            owner = next > 0 && (tick <= now || owner == 0) ? next : owner;
        }
        return owner;
    }

    /** The ticks of a range on which an id may have been taken or freed. */
    private long[] handovers(int entity, long from, long to) {
        return past.changes(model.ids(), entity, BitSet.valueOf(new long[] {1}), from, to);
    }

    private long keptBefore(long tick) {
        return line.ticks().tick(line.indexOf(tick) - 1);
    }

    public List<Difference> diff(long left, long right) {
        line.indexOf(left);
        line.indexOf(right);
        past.prepareReading(left, right);
        List<Difference> differences = StateDiff.of(
                kernel,
                block,
                tables(),
                (table, page) -> past.page(table, page, left),
                (table, page) -> past.page(table, page, right));
        past.endReading();
        return differences;
    }

    /** Those that the timeline records, but for the bookkeeping of free ids. */
    private List<Table> tables() {

        List<Table> tables = new ArrayList<>(List.of(model.ids()));
        tables.addAll(model.components());
        if (line.isSimulation()) {
            tables.addAll(model.longTables());
            tables.addAll(model.tracked());
        }
        return tables;
    }

    /** Largest first. */
    public Map<String, Long> bytesByType() {
        return bytesByType(0);
    }

    /** The same, where commands and edits count as at least so many bytes. */
    public Map<String, Long> bytesByType(long leastInput) {
        Map<String, Long> sums = new TreeMap<>();
        if (line.ticks().size() > 0) {
            for (Table table : tables()) {
                long bytes = past.bytes(table);
                sums.merge(table.label(), bytes, Long::sum);
            }
            if (line.isSimulation()) {
                sums.put("commands and edits", Math.max(leastInput, line.path().bytes()));
            }
        }
        Map<String, Long> sorted = new LinkedHashMap<>();
        sums.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
        return Collections.unmodifiableMap(sorted);
    }
}
