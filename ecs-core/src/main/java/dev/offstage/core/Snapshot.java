package dev.offstage.core;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.image.Diff;
import dev.offstage.core.internal.image.Image;
import dev.offstage.core.internal.image.TableImage;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.Row;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.world.Entities;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntToLongFunction;

/**
 * A world's logical state at one moment, for comparing. It cannot be restored: that is what history is for. It is a
 * copy, which later ticks do not change. It still refers to its world's types and shared objects, so compare on that
 * world's thread.
 */
public final class Snapshot {
    private record Key(long stableId, String table) {}

    private record Entry(int entity, Row row, long hash) {}

    /** Entities first: a fault in one usually explains the counters and queues that differ with it. */
    private static final Comparator<Key> ORDER = Comparator.<Key, Boolean>comparing(key -> key.stableId() == 0)
            .thenComparingLong(Key::stableId)
            .thenComparing(Key::table);

    private final Map<Key, Entry> entries = new HashMap<>();
    private final IntToLongFunction stableIds;

    Snapshot(Entities entities, Model model) {
        IdAllocator allocator = entities.allocator();
        long[] ids = new long[allocator.end()];
        Arrays.setAll(ids, entity -> entities.isAlive(entity) ? allocator.stableId(entity) : 0);
        stableIds = entity -> entity >= 0 && entity < ids.length ? ids[entity] : 0;
        Image image = Image.observing(entities, model);
        image.beginScan();
        model.entityTables().forEach(table -> copy(table, image));
        model.trackedInDigest().forEach(table -> copy(table, image));
    }

    private void copy(Table table, Image image) {
        TableImage rows = image.tableImage(table);
        IntArrayList present = new IntArrayList();
        image.update(rows, page -> present.addAll(page.found));
        present.forEach(entity -> {
            Row row = rows.row(entity);
            entries.put(
                    new Key(stableIds.applyAsLong(entity), table.name()), new Entry(entity, row, row.hash(stableIds)));
        });
    }

    /**
     * Every field that differs, with this snapshot on the left: entities in stable-id order, then the state outside
     * them. Empty if the digests are equal. References to entities appear as stable ids.
     */
    public List<Difference> diff(Snapshot other) {
        Set<Key> keys = new TreeSet<>(ORDER);
        addUnmatched(other, keys);
        other.addUnmatched(this, keys);
        List<Difference> differences = new ArrayList<>();
        for (Key key : keys) {
            Entry left = entries.get(key);
            Entry right = other.entries.get(key);
            Entry either = left != null ? left : requireNonNull(right);
            String label = either.row().table().label();
            Diff.fields(
                    left == null ? null : left.row(),
                    stableIds,
                    right == null ? null : right.row(),
                    other.stableIds,
                    (field, a, b) ->
                            differences.add(new Difference(key.stableId(), either.entity(), label, field, a, b)));
        }
        return differences;
    }

    /** All of it, a value to a line: entities in stable-id order, then the state outside them. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        long stableId = -1;
        for (Key key : entries.keySet().stream().sorted(ORDER).collect(toList())) {
            Entry entry = requireNonNull(entries.get(key));
            if (key.stableId() != stableId) {
                stableId = key.stableId();
                text.append(text.length() == 0 ? "" : "\n")
                        .append(stableId == 0 ? "outside entities" : EntityText.heading(entry.entity(), stableId));
            }
            EntityText.append(entry.row(), text);
        }
        return text.toString();
    }

    private void addUnmatched(Snapshot other, Set<Key> keys) {
        entries.forEach((key, entry) -> {
            Entry twin = other.entries.get(key);
            if (twin == null || twin.hash() != entry.hash()) {
                keys.add(key);
            }
        });
    }
}
