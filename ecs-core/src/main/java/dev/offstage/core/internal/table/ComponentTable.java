package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.annotations.DelayedComponentRemoval;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.Mappers;
import dev.offstage.core.internal.artemis.WatchedBag;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.types.ComponentRef;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.SavedNames;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One component type. */
public final class ComponentTable extends ObjectTable implements ComponentRef.Store {
    private final ComponentMapper<?> mapper;
    private final WatchedBag components;
    private final DirtySet marks;
    private final Marking marking;
    private final @Nullable AccessMarks access;
    private final ComponentIndex index;
    private final boolean delaysRemoval;
    private final IntArrayList givenBack = new IntArrayList();
    private final IdAllocator allocator;
    private final HeldComponents held;
    private final boolean poolsObjects;
    private final long[] candidates = new long[IdBlock.ALIGNMENT / Long.SIZE];
    private boolean written;
    private boolean loading;

    /** During a restore, once it is asked for: the objects in the components of entities outside the simulation. */
    private @Nullable Set<Object> heldOutside;

    private boolean newInstances;

    @SuppressWarnings("UnusedVariable") // takes reads that are made only to fill the cache
    private int fetched;

    /** Its {@code written} marks are those that the game makes, or null for a type that is not marked. */
    ComponentTable(
            World world,
            Class<? extends Component> type,
            Schema schema,
            @Nullable DirtySet written,
            IdAllocator allocator,
            HeldComponents held,
            ComponentIndex index,
            ComponentMarks automatic) {
        super(SavedNames.of(type), SavedNames.simple(type), schema);
        this.index = index;
        marks = written != null ? written : new DirtySet();
        // A foreign object, such as a body, changes without anybody asking for its component.
        access = written != null || schema.hasForeign() ? null : automatic.accessMarks(marks);
        marking = written != null ? Marking.WRITES : access != null ? Marking.ACCESS : Marking.PRESENCE;
        delaysRemoval = type.isAnnotationPresent(DelayedComponentRemoval.class);
        this.allocator = allocator;
        this.held = held;
        mapper = world.getMapper(type);
        poolsObjects = PooledComponent.class.isAssignableFrom(type)
                && schema.slots().stream()
                        .anyMatch(slot -> slot instanceof GraphSlot
                                || (slot instanceof FlatSlot flat && (!slot.member.isFinal() || flat.keepsAliases())));
        for (Slot slot : schema.slots()) {
            if (slot instanceof FlatSlot flat) {
                flat.takenOutside = this::isTakenOutside;
            }
        }
        components = automatic.watch(mapper, marks, access);
    }

    @Override
    public DirtySet marks() {
        return marks;
    }

    @Override
    public Marking marking() {
        return marking;
    }

    /** Has the entity's row compared in every scan from now on, if it would otherwise take an access. */
    public void pin(int entity) {
        if (access != null) {
            access.pinned.add(entity);
        }
    }

    /** Counts as a use of the mapper. */
    void noteAccess(int entity) {
        if (access != null) {
            access.accessed.add(entity);
        }
    }

    @Override
    public boolean has(int entity) {
        return at(entity) != null && (!delaysRemoval || mapper.has(entity));
    }

    /** Reads the mapper's array without marking an access. */
    private @Nullable Component at(int entity) {
        @Nullable Component[] data = components.array();
        return entity < data.length ? data[entity] : null;
    }

    @Override
    public int peek(int[] entities, int count) {
        @Nullable Object[] data = components.array();
        Class<?> type = schema.type();
        int found = 0;
        for (int i = 0; i < count; i++) {
            Object component = entities[i] < data.length ? data[entities[i]] : null;
            found += component != null && component.getClass() == type ? 1 : 0;
        }
        return found;
    }

    @Override
    public Object instance(int entity) {
        return requireNonNull(at(entity));
    }

    @Override
    public void findSuspects(Rows rows, int from, int to, IntArrayList suspects) {
        listOccupied(rows, rows.first, from, to, candidates);
        findSuspects(rows, candidates, suspects);
    }

    /** Sets a bit for each entity of a range that has a row in the world or in a page, counted from the page's first entity. */
    public void listOccupied(Rows page, int first, int from, int to, long[] words) {
        Arrays.fill(words, 0);
        @Nullable Object[] data = components.array();
        boolean[] present = page.present;
        int end = Math.min(to - first, Math.max(present.length, components.end() - first));
        for (int row = from - first; row < end; row++) {
            if ((row < present.length && present[row]) || (first + row < data.length && data[first + row] != null)) {
                words[row / Long.SIZE] |= 1L << row;
            }
        }
    }

    /** Finds the suspects among the rows of a page whose bits are set. It clears the bit of a row that neither side has. */
    public void findSuspects(Rows page, long[] words, IntArrayList suspects) {
        if (schema.hasGraphSlots()) {
            fetchGraphs(page, words);
        }
        ColumnAccess columns = schema.access();
        for (int word = 0; word < words.length; word++) {
            int from = word * Long.SIZE;
            long unsure = words[word] == 0 ? 0 : columns.compare(components.array(), page, from, words[word], schema);
            for (; unsure != 0; unsure &= unsure - 1) {
                int row = from + Long.numberOfTrailingZeros(unsure);
                if (page.has(row) || at(page.first + row) != null) {
                    suspects.add(page.first + row);
                } else {
                    words[word] &= ~(1L << row);
                }
            }
        }
    }

    /** Comparing a value is a chain of cache misses. In so short a loop, those of many values are under way at once. */
    private void fetchGraphs(Rows page, long[] words) {
        int read = 0;
        for (int column = 0; column < page.graphWidth; column++) {
            for (int word = 0; word < words.length; word++) {
                for (long left = words[word]; left != 0; left &= left - 1) {
                    Graph graph = page.graph(word * Long.SIZE + Long.numberOfTrailingZeros(left), column);
                    read += graph == null ? 0 : graph.peek();
                }
            }
        }
        fetched = read;
    }

    @Override
    public void read(int entity, Rows rows, int row) {
        Class<?> actual = instance(entity).getClass();
        if (actual != schema.type()) {
            throw new OffstageException("Entity " + entity + " has a " + actual.getName() + " in place of its "
                    + label() + ". Add it under its own type, or hold what varies in a field.");
        }
        long lookups = index.lookups();
        super.read(entity, rows, row);
        if (index.lookups() != lookups) {
            pin(entity); // it holds a component, which is recorded differently once that joins or leaves an entity
        }
    }

    @Override
    public void readNumbers(IntArrayList entities, Rows rows, int first) {
        @Nullable Object[] data = components.array();
        ColumnAccess columns = schema.access();
        Class<?> plain = delaysRemoval ? null : schema.type();
        int[] ids = entities.elements();
        for (int i = 0, count = entities.size(); i < count; i++) {
            Object component = ids[i] < data.length ? data[ids[i]] : null;
            if (component != null && component.getClass() == plain) {
                rows.present[first + i] = true;
                columns.read(component, rows.bits, (first + i) * rows.bitWidth);
            } else {
                readOrClear(ids[i], rows, first + i);
            }
        }
    }

    @Override
    public void write(int entity, Rows rows, int row) {
        if (!rows.has(row)) {
            releaseForeign(entity);
            mapper.remove(entity);
            return;
        }
        obtain(entity);
        written = true;
        writeInto(instance(entity), entity, rows, row);
    }

    @Override
    public Class<?> type() {
        return schema.type();
    }

    /** A new component with a row's values. No constructor runs: it might draw a random number or create a body. */
    public Object copyOf(Row row) {
        Object copy = Instances.bare(type());
        schema().copyInto(copy, row.rows(), row.index());
        return copy;
    }

    @Override
    public @Nullable Component find(int entity) {
        return has(entity) ? at(entity) : null;
    }

    @Override
    public @Nullable Component obtain(int entity) {
        if (!has(entity) && allocator.isOwned(entity)) {
            givenBack.add(entity);
            newInstances = true;
            schema.forgetForeign(mapper.create(entity));
            Component kept = held.formerlyOf(entity, this);
            if (kept != null && holderOf(kept) < 0) {
                Mappers.spares(mapper).remove(kept);
                schema.renew(kept, mapper.get(entity), !loading);
                components.set(entity, kept);
            }
        }
        return find(entity);
    }

    @Override
    public void takeBack(Component instance) {
        Component other = (Component) schema.newInstance();
        for (int entity = holderOf(instance); entity >= 0; entity = nextHolderOf(instance, entity + 1)) {
            replace(entity, other);
            givenBack.add(entity);
        }
    }

    /** Whether a restore has given some entity a new instance since this was last asked. */
    boolean pollNewInstances() {
        boolean result = newInstances;
        newInstances = false;
        return result;
    }

    /** Puts an instance in the place of the one that the entity has. */
    public void replace(int entity, Component instance) {
        components.set(entity, instance);
        newInstances = true;
    }

    /** The lowest entity that has this very instance, or -1. It looks through all. */
    int holderOf(Component instance) {
        return nextHolderOf(instance, 0);
    }

    @SuppressWarnings("ReferenceEquality")
    int nextHolderOf(Component instance, int from) {
        @Nullable Object[] data = components.array();
        for (int entity = from, end = end(); entity < end; entity++) {
            if (data[entity] == instance && isOfAnEntity(entity)) {
                return entity;
            }
        }
        return -1;
    }

    /** Unlike {@link #has}, false for a component that Artemis has leaked to a free id. */
    boolean isOfAnEntity(int entity) {
        return has(entity) && allocator.isOwned(entity);
    }

    /** One past the highest entity that can have one. */
    int end() {
        return Math.min(allocator.end(), components.end());
    }

    /** Whether an entity outside the simulation holds this small value. Only the simulation's entities get their objects back. */
    private boolean isTakenOutside(int entity, Object value) {
        int first = allocator.main().first();
        if (entity >= first && heldOutside == null) {
            Set<Object> held = Collections.newSetFromMap(new IdentityHashMap<>());
            for (int outside = 0; outside < first; outside++) {
                Object component = at(outside);
                if (component != null) {
                    schema.slots().forEach(slot -> held.add(slot.member.get(component)));
                }
            }
            heldOutside = held;
        }
        return entity < first || requireNonNull(heldOutside).contains(value);
    }

    /** Whether its components are pooled, and hold objects that could outlast their time with one entity. */
    public boolean poolsObjects() {
        return poolsObjects;
    }

    /** Whether the entity's component has been removed, but has yet to reset the objects that it holds. */
    public boolean isAboutToReset(int entity) {
        return at(entity) != null && !has(entity);
    }

    /** Makes this restore keep the derived fields of components that systems hold, because the new world has just filled them. */
    public void beginLoad() {
        loading = true;
    }

    /** Ends a restore. What waits in the pool may hold objects that living components have got back, so it is dropped. */
    public void endRestore() {
        if (written && poolsObjects) {
            Mappers.spares(mapper).clear();
        }
        written = false;
        loading = false;
        heldOutside = null;
    }

    /** Notes the foreign objects of a component that a restore is about to take away. */
    public void releaseForeign(int entity) {
        if (schema.hasForeign() && has(entity)) {
            schema.releaseForeign(instance(entity));
        }
    }

    /** Counts the component as given back to every entity of the range that has it. */
    void giveBackToAll(int from, int to) {
        IntStream.range(from, to).filter(this::has).forEach(givenBack::add);
    }

    /** Hands the hooks each entity to which a restore has given this component, and says whether there were any. */
    boolean drainGivenBack(List<IntConsumer> hooks) {
        boolean any = !hooks.isEmpty() && !givenBack.isEmpty();
        if (any) {
            givenBack
                    .intStream()
                    .sorted()
                    .distinct()
                    .filter(this::has)
                    .forEach(entity -> hooks.forEach(hook -> hook.accept(entity)));
        }
        givenBack.clear();
        return any;
    }
}
