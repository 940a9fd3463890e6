package dev.offstage.core.internal.engine.table;

import com.artemis.Component;
import com.artemis.ComponentType;
import com.artemis.World;
import com.artemis.managers.TeamManager;
import com.artemis.utils.ImmutableBag;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.Editors;
import dev.offstage.core.internal.artemis.Links;
import dev.offstage.core.internal.artemis.Managers;
import dev.offstage.core.internal.engine.table.TrackedTable.Role;
import dev.offstage.core.internal.engine.value.Catalog;
import dev.offstage.core.internal.engine.value.Freezer;
import dev.offstage.core.internal.engine.value.Leaves;
import dev.offstage.core.internal.engine.value.Member;
import dev.offstage.core.internal.engine.value.Refills;
import dev.offstage.core.internal.engine.value.Rules;
import dev.offstage.core.internal.engine.value.Treatment;
import dev.offstage.core.internal.engine.value.Weigher;
import dev.offstage.core.internal.ids.DirtySet;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.ids.IdBlock;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All of a world's tables. They are made on first use, so that the game can describe its state until then. */
public final class Model {
    /** Receives rows. */
    public interface Visitor {
        void visit(int entity, Row row);
    }

    private final World world;
    private final IdAllocator allocator;
    private final Values values;
    private final IdTable ids;
    private final List<LongTable> longTables = new ArrayList<>();
    private final List<ComponentTable> components = new ArrayList<>();
    private final Map<Class<?>, ComponentTable> byType = new HashMap<>();
    private final Map<Class<?>, DirtySet> marks = new HashMap<>();
    private final Map<String, TrackedMarks> trackedMarks = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final List<Supplier<TrackedTable>> untabled = new ArrayList<>();
    private final List<Consumer<FieldTracker>> searches = new ArrayList<>();
    private final List<TrackedTable> tracked = new ArrayList<>();
    private final Map<Class<?>, List<IntConsumer>> rebuilders = new LinkedHashMap<>();
    private @Nullable Links links;
    private final ComponentIndex index = new ComponentIndex(this::tableOfInstance);
    private final HeldComponents held;
    private final Map<ComponentTable, InstanceGroups> groups = new HashMap<>();
    /** The entities that an {@code EntityEdit} was used on, which alone can be given an instance that exists. */
    private final DirtySet edited = new DirtySet();

    private final IntArrayList editedEntities = new IntArrayList();
    private int typesSeen;

    public Model(World world, IdAllocator allocator, boolean plainReflection) {
        this.world = world;
        this.allocator = allocator;
        Catalog catalog = new Catalog(world, index::locate);
        values = new Values(
                catalog,
                new Freezer(catalog),
                new Leaves(catalog),
                new Weigher(catalog),
                new Refills(),
                new ArrayList<>(),
                plainReflection);
        held = new HeldComponents(world, allocator, this::tableOfInstance);
        edited.watch();
        Editors.watch(world, edited::mark);
        ids = new IdTable(allocator, values.leaves());
        trackOwn("offstage.counter", Role.LIBRARY, allocator.main().counter(), () -> {});
    }

    public World world() {
        return world;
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

    public Leaves leaves() {
        return values.leaves();
    }

    public Weigher weigher() {
        return values.weigher();
    }

    /** Null in a world without a link manager. */
    public @Nullable Links links() {
        return links;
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
            if (catalog().rules().of(type) != Treatment.DERIVED) {
                Schema schema = new Schema(type, Member.fieldsOf(type), values, GraphSlot.Mode.ORDINARY);
                DirtySet written = catalog().rules().isMarked(type) ? marks(type) : null;
                components.add(new ComponentTable(world, type, schema, written, allocator, held));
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

    /** The logical state outside entities. The list only grows. */
    public List<TrackedTable> tracked() {
        tableTheUntabled();
        while (!searches.isEmpty()) {
            searches.remove(0).accept(new FieldTracker(this));
            tableTheUntabled();
        }
        return tracked;
    }

    /** Tracks the plain fields of the game's systems, as they are when the state is first read. */
    public void trackSystems() {
        searches.add(tracker -> tracker.trackSystems(world));
    }

    public void trackStatics(Class<?> type, List<String> fields) {
        List<String> known = Member.staticsOf(type).stream().map(Field::getName).toList();
        if (!Member.isOpen(type)) {
            throw new OffstageException(type.getName() + " is out of reach. Track a getter and a setter.");
        } else if (!known.containsAll(fields)) {
            throw new OffstageException(
                    type.getSimpleName() + " lacks a static field among " + fields + ". It has " + known + ".");
        }
        searches.add(tracker -> tracker.trackStatics(type, fields));
    }

    public boolean isTracked(String name) {
        return names.contains("tracked state '" + name + "'");
    }

    /** Whether the field is in a table of that very object. */
    @SuppressWarnings("ReferenceEquality")
    public boolean isTracked(Object owner, Field field) {
        return tracked.stream()
                .filter(table -> table.instance(Table.NO_ENTITY) == owner)
                .flatMap(table -> table.schema().members().stream())
                .anyMatch(member -> member.field().equals(field));
    }

    private void tableTheUntabled() {
        while (!untabled.isEmpty()) {
            tracked.add(followMarks(untabled.remove(0).get()));
        }
    }

    /** A table for bookkeeping that is recorded but is not logical state. */
    public TrackedTable bookkeeping(String name, Object object) {
        return plain(name, Role.LIBRARY, object, Member.fieldsOf(object.getClass()), () -> {});
    }

    public DirtySet marks(Class<? extends Component> type) {
        if (!catalog().rules().isMarked(type)) {
            throw new OffstageException(type.getSimpleName() + " has no change marks. Annotate it with @Marked, or"
                    + " call StateModel.marked first.");
        }
        return marks.computeIfAbsent(type, unused -> new DirtySet());
    }

    /** Has history rely on marks for what is inside the fields of some tracked state. */
    public void markTracked(String name) {
        if (!isTracked(name)) {
            throw new OffstageException("Nothing is tracked as '" + name + "'. Call StateModel.track first, and use"
                    + " the same name, or for a system that of its class.");
        }
        if (trackedMarks.putIfAbsent(name, new TrackedMarks()) == null) {
            tracked.stream().filter(table -> table.key().equals(name)).forEach(this::followMarks);
        }
    }

    private TrackedTable followMarks(TrackedTable table) {
        TrackedMarks written = trackedMarks.get(table.key());
        if (written != null) {
            table.follow(written);
        }
        return table;
    }

    public TrackedMarks marks(String name) {
        TrackedMarks written = trackedMarks.get(name);
        if (written == null) {
            throw new OffstageException(
                    "'" + name + "' has no change marks. Track it, and call StateModel.marked with that name first.");
        }
        return written;
    }

    /** Makes the table logical state. */
    public <T extends LongTable> T add(T table) {
        claim(table.label());
        longTables.add(table);
        return table;
    }

    /** Tracks every field of one of Offstage's own objects, which {@code refresh} brings up to date before a read. */
    public void trackOwn(String name, Role role, Object object, Runnable refresh) {
        claim("tracked state '" + name + "'");
        untabled.add(() -> plain(name, role, object, Member.fieldsOf(object.getClass()), refresh));
    }

    public void trackArtemis(Managers.State state) {
        if (state instanceof Managers.Copied<?> copied) {
            trackCopy(copied);
        } else if (state instanceof Links found) {
            links = found;
            Rules rules = catalog().rules();
            found.recordedIf(
                    (type, field) -> rules.of(type) != Treatment.DERIVED && rules.of(field) != Treatment.DERIVED);
            trackProperty("artemis.links", Role.LINKS, found::get, found::set, GraphSlot.Mode.COPY);
        } else if (state instanceof Managers.InFields held) {
            Role role = held.system() instanceof TeamManager ? Role.MANAGER : Role.GAME;
            trackFields(held.name(), role, held.system(), held.fields());
        }
    }

    private <T> void trackCopy(Managers.Copied<T> state) {
        trackProperty(state.name(), Role.MANAGER, state.getter(), state.setter(), GraphSlot.Mode.COPY);
    }

    public void track(String name, Object object, String... fieldNames) {
        Class<?> type = object.getClass();
        if (fieldNames.length > 0) {
            trackFields(name, Role.GAME, object, Member.fieldsNamed(type, fieldNames));
        } else if (Catalog.isPlain(type) && !Catalog.isLibrary(type) && !type.isRecord()) {
            trackFields(name, Role.GAME, object, ownFields(type));
        } else {
            TrackedTable.Box box = new TrackedTable.Box();
            box.value = object;
            trackBox(name, Role.GAME, box, GraphSlot.Mode.TRACKED, () -> {}, () -> {});
        }
        catalog().sharedObjects().addTracked(name, object);
    }

    /** The fields of a system or other object that are the game's state rather than Artemis's machinery. */
    public static List<Field> ownFields(Class<?> type) {
        return Member.fieldsOf(type).stream()
                .filter(field -> !field.getDeclaringClass().getName().startsWith("com.artemis."))
                .filter(field -> !Rules.isInfrastructure(field.getType()) && !field.isSynthetic())
                .toList();
    }

    void trackFields(String name, Role role, Object object, List<Field> fields) {
        for (Field field : fields) {
            if (!Member.isOpen(field.getDeclaringClass())) {
                throw new OffstageException(
                        field + " is out of reach. Track the whole object, or a getter and a setter.");
            }
        }
        claim("tracked state '" + name + "'");
        untabled.add(() -> plain(name, role, object, fields, () -> {}));
    }

    private TrackedTable plain(String name, Role role, Object object, List<Field> fields, Runnable refresh) {
        Schema schema = new Schema(object.getClass(), fields, values, GraphSlot.Mode.ORDINARY);
        return new TrackedTable(name, role, object, schema, refresh, () -> {});
    }

    public <T extends @Nullable Object> void trackProperty(String name, Supplier<T> getter, Consumer<T> setter) {
        trackProperty(name, Role.GAME, getter, setter, GraphSlot.Mode.ORDINARY);
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // the setter gets back what the getter gave
    private <T extends @Nullable Object> void trackProperty(
            String name, Role role, Supplier<T> getter, Consumer<T> setter, GraphSlot.Mode mode) {
        TrackedTable.Box box = new TrackedTable.Box();
        trackBox(name, role, box, mode, () -> box.value = getter.get(), () -> setter.accept((T) box.value));
    }

    private void trackBox(
            String name, Role role, TrackedTable.Box box, GraphSlot.Mode mode, Runnable pull, Runnable push) {
        claim("tracked state '" + name + "'");
        untabled.add(() -> new TrackedTable(
                name,
                role,
                box,
                new Schema(box.getClass(), Member.fieldsOf(box.getClass()), values, mode),
                pull,
                push));
    }

    private void claim(String name) {
        if (!names.add(name)) {
            throw new OffstageException("The world already has " + name + ". Choose another name.");
        }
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

    /** Runs the hooks for the components that a restore gave back. */
    public void rebuildDerived() {
        for (int i = 0; i < components.size(); i++) {
            components
                    .get(i)
                    .drainGivenBack(
                            rebuilders.getOrDefault(components.get(i).schema.type(), List.of()));
        }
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
        held.note();
        editedEntities.clear();
        edited.list(allocator.main(), editedEntities);
        edited.clear(allocator.main());
        for (int i = 0; i < components().size(); i++) {
            ComponentTable table = components.get(i);
            if (groups.containsKey(table)) {
                groups.get(table).update(editedEntities);
            } else if (InstanceGroups.anyAmong(table, editedEntities)) {
                groupsOf(table).update(editedEntities);
            }
        }
    }

    /** Which entities have the very same instance of a component. The table is made when that first happens. */
    public InstanceGroups groupsOf(ComponentTable table) {
        return groups.computeIfAbsent(table, unused -> {
            InstanceGroups made = new InstanceGroups(table, allocator, leaves());
            longTables.add(made);
            index.expectDuplicates(table);
            return made;
        });
    }

    public ComponentIndex index() {
        return index;
    }

    /** Reads all logical state. The row is reused, so copy it to keep it. */
    public void forEachLogicalRow(IntPredicate isAlive, Visitor visitor) {
        beginReading();
        int[] alive = IntStream.range(allocator.main().first(), allocator.end())
                .filter(isAlive)
                .toArray();
        entityTables().forEach(table -> visit(table, alive, visitor));
        tracked().forEach(table -> visit(table, new int[] {Table.NO_ENTITY}, visitor));
    }

    private static void visit(Table table, int[] entities, Visitor visitor) {
        Row row = new Row(table, new Rows(table, 0), 0);
        row.rows().ensureRow(0);
        for (int entity : entities) {
            if (table.has(entity)) {
                table.read(entity, row.rows(), 0);
                visitor.visit(entity, row);
            }
        }
    }

    /** Every table of logical state that has rows by entity. */
    public List<Table> entityTables() {
        List<Table> tables = new ArrayList<>(components());
        tables.add(ids);
        longTables.stream().filter(table -> !(table instanceof InstanceGroups)).forEach(tables::add);
        return tables;
    }
}
