package dev.offstage.core.internal.image;

import com.artemis.annotations.Transient;
import dev.offstage.core.internal.graph.FormerNames;
import dev.offstage.core.internal.graph.Hasher;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.ObjectTable;
import dev.offstage.core.internal.table.Table;
import dev.offstage.core.internal.types.Member;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Hashes what a save holds, field by field, so that a world and the one that is loaded from it agree. Replay files hold
 * these hashes: changing them takes a new format.
 */
public final class FieldDigests {
    /** The version of the game that recorded a replay, where that is not this one. */
    public interface Former extends FormerNames {
        /** The name of a table's first hash then, or with a path of members that of a field. Null if there was no such. */
        @Nullable
        String field(Table table, List<Member> path);

        /** The constant's ordinal then, or -1 if it stands for several. */
        int ordinal(Enum<?> present);

        /** Hears of a field that has values which cannot be compared, by its former name if it had one. */
        void unchecked(String field);
    }

    private final StateEngine engine;
    private final @Nullable Former former;
    private final Model model;
    private final Hasher hasher;
    private final IdentityHashMap<Table, TableDigests> tables = new IdentityHashMap<>();
    private int keysAtLast;

    public FieldDigests(StateEngine engine, IdAllocator allocator) {
        this(engine, allocator, null);
    }

    /** With a former version, the hashes are those that it would have computed, of the fields that it had. */
    public FieldDigests(StateEngine engine, IdAllocator allocator, @Nullable Former former) {
        this.former = former;
        this.engine = engine;
        model = engine.model();
        // A save keeps Artemis ids, and a hash that uses them stays right whoever is born or dies.
        int first = allocator.main().first();
        hasher = Hasher.ofSavedState(model.leaves(), entity -> entity < first ? 0 : entity, former);
    }

    /** By names such as {@code Health.points}. A field that no entity has is left out. */
    public SortedMap<String, Long> compute() {
        FrozenImage image = engine.freeze();
        int keys = model.catalog().sharedObjects().named();
        if (keys != keysAtLast) {
            tables.clear();
            keysAtLast = keys;
        }
        List<Table> all = new ArrayList<>(model.entityTables());
        all.addAll(model.trackedInDigest());
        SortedMap<String, Long> digests = new TreeMap<>();
        for (Table table : all) {
            if (!(table instanceof ObjectTable objects
                    && objects.schema().type().isAnnotationPresent(Transient.class))) {
                tables.computeIfAbsent(table, unused -> new TableDigests(table, hasher, former))
                        .addTo(digests, image.pages(table));
            }
        }
        return digests;
    }
}
