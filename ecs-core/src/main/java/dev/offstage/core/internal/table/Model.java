package dev.offstage.core.internal.table;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.ComponentType;
import com.artemis.World;
import com.artemis.utils.ImmutableBag;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.Editors;
import dev.offstage.core.internal.artemis.SystemTraits;
import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.graph.Weigher;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.table.TrackedTable.Role;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** All of a world's tables. They are made on first use, so that the game can describe its state until then. */
public final class Model {
    private final World world;
    private final IdAllocator allocator;
    private final ValueTools values;
    private final IdTable ids;
    private final List<LongTable> longTables = new ArrayList<>();
    private final List<ComponentTable> components = new ArrayList<>();
    private final Map<Class<?>, ComponentTable> byType = new HashMap<>();
    private final Map<Class<?>, DirtySet> marks = new HashMap<>();
    private final Map<Class<?>, List<IntConsumer>> rebuilders = new LinkedHashMap<>();
    private final ComponentIndex index = new ComponentIndex(this::tableOfInstance);
    private final ComponentMarks componentMarks = new ComponentMarks();
    private final ForeignFields foreignFields;
    private final HeldComponents held;
    private final SharedInstances sharedInstances;
    private final Tracking tracking;
    private final List<Class<?>> builders = Platform.callers();
    private int typesSeen;

    public Model(World world, IdAllocator allocator, IntPredicate isAlive, boolean plainReflection) {
        this.world = world;
        this.allocator = allocator;
        Catalog catalog = new Catalog(world, index::locate);
        values = new ValueTools(
                catalog,
                new Freezer(catalog),
                new Leaves(catalog),
                new Weigher(catalog),
                new Refills(),
                new ArrayList<>(),
                plainReflection);
        held = new HeldComponents(world, allocator, this::tableOfInstance);
        sharedInstances = new SharedInstances(allocator, isAlive, values.leaves(), groups -> {
            longTables.add(groups);
            index.expectDuplicates(groups.components());
        });
        Editors.watch(world, entity -> {
            sharedInstances.edited(entity);
            componentMarks.edited(entity);
        });
        SystemTraits.systemsOf(world).stream()
                .filter(system -> Vendor.of(system.getClass()) == Vendor.GAME)
                .forEach(system -> catalog.rules().addGameClass(system.getClass()));
        foreignFields = new ForeignFields(this::components, allocator);
        tracking = new Tracking(world, values, foreignFields);
        ids = new IdTable(allocator, values.leaves());
        tracking.trackOwn("offstage.counter", Role.LIBRARY, allocator.main().counter(), () -> {});
    }

    public World world() {
        return world;
    }

    /** The classes whose methods were under way when the world was built. */
    public List<Class<?>> builders() {
        return builders;
    }

    /** Lets saves hold a type, although no field is declared with it. */
    public void expect(Class<?> type) {
        catalog().rules().expect(type);
    }

    public Catalog catalog() {
        return values.catalog();
    }

    public Freezer freezer() {
        return values.freezer();
    }

    public Refills refills() {
        return values.refills();
    }

    public Leaves leaves() {
        return values.leaves();
    }

    public Weigher weigher() {
        return values.weigher();
    }

    /** Returns what weighs immutable values for a cache. It has rules of its own, so the game can still declare its state afterwards. */
    public ToLongFunction<Object> newWeigher() {
        return new Weigher(new Catalog(world, component -> null))::ofLeaf;
    }

    public IdTable ids() {
        return ids;
    }

    /** Alarms and the like. The list only grows. */
    public List<LongTable> longTables() {
        return longTables;
    }

    /** The logical component types that the world has met so far. The list only grows. */
    public List<ComponentTable> components() {
        ImmutableBag<ComponentType> types = world.getComponentManager().getComponentTypes();
        for (; typesSeen < types.size(); typesSeen++) {
            Class<? extends Component> type = types.get(typesSeen).getType();
            catalog().rules().addGameClass(type);
            if (catalog().rules().of(type) != Treatment.DERIVED) {
                Schema schema = new Schema(type, Member.fieldsOf(type), values, GraphSlot.Mode.ORDINARY);
                DirtySet written = catalog().rules().isMarked(type) ? marks(type) : null;
                components.add(
                        new ComponentTable(world, type, schema, written, allocator, held, index, componentMarks));
                byType.put(type, components.get(components.size() - 1));
            }
        }
        return components;
    }

    /** Null for a derived type. */
    public @Nullable ComponentTable component(Class<? extends Component> type) {
        world.getMapper(type);
        components();
        return byType.get(type);
    }

    private @Nullable ComponentTable tableOfInstance(Component instance) {
        components();
        return byType.get(instance.getClass());
    }

    public Tracking tracking() {
        return tracking;
    }

    /** The logical state outside entities. The list only grows. */
    public List<TrackedTable> tracked() {
        return tracking.tables();
    }

    /** The part of it that the game or Offstage has declared. */
    public List<TrackedTable> trackedInDigest() {
        return tracking.tablesInDigest();
    }

    /** Says that a system presents, so that its fields are no state unless the game declares them. */
    public void leaveOut(BaseSystem system) {
        tracking.undeclared().leaveOut(system);
    }

    public ForeignFields foreignFields() {
        return foreignFields;
    }

    public DirtySet marks(Class<? extends Component> type) {
        if (!catalog().rules().isMarked(type)) {
            throw new OffstageException(type.getSimpleName() + " has no change marks. Annotate it with @Marked, or"
                    + " call StateModel.marked first.");
        }
        return marks.computeIfAbsent(type, unused -> new DirtySet());
    }

    public ComponentMarks componentMarks() {
        return componentMarks;
    }

    /** Makes the table logical state. */
    public <T extends LongTable> T add(T table) {
        tracking.claim(table.label());
        longTables.add(table);
        return table;
    }

    public void addRebuilder(Class<? extends Component> from, IntConsumer hook) {
        rebuilders.computeIfAbsent(from, unused -> new ArrayList<>()).add(hook);
    }

    /** Has the next {@link #rebuildDerived} run its hooks for every entity of the block. */
    public void giveBackAll(IdBlock block) {
        for (ComponentTable table : components()) {
            if (rebuilders.containsKey(table.schema.type())) {
                table.giveBackToAll(block.first(), Math.min(block.limit(), allocator.end()));
            }
        }
    }

    /** Runs the hooks for the components that a restore gave back, and says whether there were any to run. */
    public boolean rebuildDerived() {
        boolean ran = false;
        for (int i = 0; i < components.size(); i++) {
            ComponentTable table = components.get(i);
            ran |= table.drainGivenBack(rebuilders.getOrDefault(table.schema.type(), List.of()));
        }
        return ran;
    }

    /** Releases the foreign objects that a restore took away. */
    public void releaseForeign() {
        List<Runnable> releases = values.pendingReleases();
        int taken = 0;
        try {
            while (taken < releases.size()) {
                releases.get(taken++).run();
            }
        } finally {
            releases.subList(0, taken).clear(); // a hook that throws loses none of those behind it
        }
    }

    /** Call before the world is read, if the game or a restore may have changed it since it last was. */
    public void beginReading() {
        tracked();
        index.invalidate();
        foreignFields.invalidate();
        held.note();
        sharedInstances.update(components());
        componentMarks.publish();
    }

    /** Which entities have the very same instance of a component. The table is made when that first happens. */
    public InstanceGroups groupsOf(ComponentTable table) {
        return sharedInstances.groupsOf(table);
    }

    public ComponentIndex index() {
        return index;
    }

    /** Every table of logical state that has rows by entity. */
    public List<Table> entityTables() {
        List<Table> tables = new ArrayList<>(components());
        tables.add(ids);
        longTables.stream().filter(table -> !(table instanceof InstanceGroups)).forEach(tables::add);
        return tables;
    }

    /** Spells out the undeclared state as it is now, by path. No snapshot has it. */
    public Map<String, String> describeUndeclared() {
        Map<String, String> texts = new LinkedHashMap<>();
        for (TrackedTable table : tracked()) {
            if (!table.isInDigest()) {
                Rows row = new Rows(table, 0);
                row.ensureRow(0);
                table.read(Table.NO_ENTITY, row, 0);
                new Row(table, row, 0)
                        .describe(null)
                        .forEach((path, text) -> texts.put(table.label() + "." + path, text));
            }
        }
        return texts;
    }
}
