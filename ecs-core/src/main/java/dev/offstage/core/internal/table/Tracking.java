package dev.offstage.core.internal.table;

import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.managers.TeamManager;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.artemis.Links;
import dev.offstage.core.internal.artemis.Managers;
import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.table.TrackedTable.Role;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state outside entities: what is tracked under which name, and its tables, which are made on first use. */
public final class Tracking {

    private final ValueTools values;
    private final Map<String, TrackedMarks> trackedMarks = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final List<Supplier<TrackedTable>> untabled = new ArrayList<>();
    private final List<Consumer<FieldTracker>> searches = new ArrayList<>();
    private final List<TrackedTable> tracked = new ArrayList<>();
    private final List<Class<?>> exceptedSystems = new ArrayList<>();
    private final ValueTools undeclaredValues;
    private final UndeclaredState undeclared;
    private final List<TrackedTable> inDigest = new ArrayList<>();
    private boolean undeclaredTracked;
    private @Nullable Links links;

    Tracking(World world, ValueTools values, ForeignFields foreignFields) {

        this.values = values;
        HeldObjects held = new HeldObjects(world, values.catalog(), foreignFields);
        undeclaredValues = values.withFreezer(new Freezer(values.catalog(), held));
        undeclared = new UndeclaredState(world, this, values.catalog(), held);
    }

    public UndeclaredState undeclared() {
        return undeclared;
    }

    /** Null in a world without a link manager. */
    public @Nullable Links links() {
        return links;
    }

    /** State whose table cannot be made stays in the queue, so that it is refused again rather than left out. */
    List<TrackedTable> tables() {
        tableTheUntabled();
        while (!searches.isEmpty()) {
            searches.get(0).accept(new FieldTracker(this, values));
            searches.remove(0);
            tableTheUntabled();
        }
        if (!undeclaredTracked) {
            undeclaredTracked = true;
            undeclared.track();
            tableTheUntabled();
        }
        return tracked;
    }

    List<TrackedTable> tablesInDigest() {
        tables();
        return inDigest;
    }

    /** Declares the fields of the game's systems, as they are when the state is first read. */
    public void trackSystems(List<Class<?>> except) {
        exceptedSystems.addAll(except);
        for (Class<?> type : except) {
            Member.staticsOf(type)
                    .forEach(field ->
                            values.catalog().rules().treat(type, new String[] {field.getName()}, Treatment.DERIVED));
        }
        searches.add(tracker -> tracker.trackSystems(undeclared.systems().stream()
                .filter(system -> Vendor.of(system.getClass()) != Vendor.CONTRIB && !isExcepted(system))
                .filter(system -> !values.catalog().rules().isDerivedSystem(system.getClass()))
                .collect(toList())));
    }

    /** Whether {@link #trackSystems} was told that the system holds no state. */
    boolean isExcepted(BaseSystem system) {
        return exceptedSystems.stream().anyMatch(type -> type.isInstance(system));
    }

    public void trackStatics(Class<?> type, List<String> fields) {
        List<String> known = Member.staticsOf(type).stream().map(Field::getName).collect(toList());
        Member.requireOpenModule(type);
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

    /** Whether some getter that the game has declared returns this value, which is all that can be seen of a getter. */
    public boolean isReturnedByGetter(@Nullable Object value) {
        for (TrackedTable table : tablesInDigest()) {
            if (table.isBoxed()) {
                table.refresh();
                if (Objects.equals(((TrackedTable.Box) table.instance(Table.NO_ENTITY)).value, value)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether the field is in a table of that very object. */
    public boolean isTracked(Object owner, Field field) {
        return isIn(tracked, owner, field);
    }

    boolean isDeclared(Object owner, Field field) {
        return isIn(inDigest, owner, field);
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isIn(List<TrackedTable> tables, Object owner, Field field) {
        return tables.stream()
                .filter(table -> table.instance(Table.NO_ENTITY) == owner)
                .flatMap(table -> table.schema().members().stream())
                .anyMatch(member -> member.field().equals(field));
    }

    private void tableTheUntabled() {
        while (!untabled.isEmpty()) {
            TrackedTable table = untabled.get(0).get();
            tracked.add(table);
            if (table.isInDigest()) {
                inDigest.add(followMarks(table));
            }
            untabled.remove(0);
        }
    }

    /** A table for bookkeeping that is recorded but is not logical state. */
    public TrackedTable bookkeeping(String name, Object object) {
        return plain(name, Role.LIBRARY, object, Member.fieldsOf(object.getClass()), () -> {});
    }

    /** Has history rely on marks for what is inside the fields of some tracked state. */
    public void markTracked(String name) {
        if (!isTracked(name)) {
            throw new OffstageException("Nothing is tracked as '" + name + "'. Call StateModel.track first, and use"
                    + " the same name, or for a system that of its class.");
        }
        if (trackedMarks.putIfAbsent(name, new TrackedMarks()) == null) {
            inDigest.stream().filter(table -> table.key().equals(name)).forEach(this::followMarks);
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
            Rules rules = values.catalog().rules();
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
        } else if (Catalog.isOpenObject(type) && !Vendor.isCollectionLibrary(type) && !Platform.isRecord(type)) {
            trackFields(name, Role.GAME, object, ownFields(type));
        } else {
            TrackedTable.Box box = new TrackedTable.Box();
            box.value = object;
            trackBox(name, Role.GAME, box, GraphSlot.Mode.TRACKED, () -> {}, () -> {});
        }
        values.catalog().sharedObjects().addTracked(name, object);
    }

    /** The fields of a system or other object that are the game's state rather than Artemis's machinery. */
    public static List<Field> ownFields(Class<?> type) {
        return Member.fieldsOf(type).stream()
                .filter(field -> Vendor.of(field.getDeclaringClass()) != Vendor.ARTEMIS)
                .filter(field -> !Rules.isInfrastructure(field.getType()) && !field.isSynthetic())
                .collect(toList());
    }

    void trackFields(String name, Role role, Object object, List<Field> fields) {
        for (Field field : fields) {
            Member.requireOpenModule(field.getDeclaringClass());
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

    /** Tracks fields of a system as undeclared state, for as long as the system is not left out. */
    void trackUndeclared(
            BaseSystem system, List<Field> fields, BooleanSupplier active, Runnable beforeRead, Runnable afterWrite) {
        untabled.add(() -> TrackedTable.undeclared(
                system.getClass().getName(),
                system,
                Schema.undeclared(system.getClass(), fields, undeclaredValues, GraphSlot.Mode.ORDINARY),
                active,
                beforeRead,
                afterWrite));
    }

    /** Tracks whatever is behind a getter and a setter as undeclared state. */
    <T extends @Nullable Object> void trackUndeclared(String name, Supplier<T> getter, Consumer<T> setter) {
        trackUndeclared(name, getter, setter, GraphSlot.Mode.ORDINARY);
    }

    /** The same for a getter that makes a new copy each time. */
    public <T extends @Nullable Object> void trackUndeclaredCopy(String name, Supplier<T> getter, Consumer<T> setter) {
        trackUndeclared(name, getter, setter, GraphSlot.Mode.COPY);
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // the setter gets back what the getter gave
    private <T extends @Nullable Object> void trackUndeclared(
            String name, Supplier<T> getter, Consumer<T> setter, GraphSlot.Mode mode) {
        TrackedTable.Box box = new TrackedTable.Box();
        untabled.add(() -> TrackedTable.undeclared(
                name,
                box,
                Schema.undeclared(box.getClass(), Member.fieldsOf(box.getClass()), undeclaredValues, mode),
                () -> true,
                () -> box.value = getter.get(),
                () -> setter.accept((T) box.value)));
    }

    void claim(String name) {
        if (!names.add(name)) {
            throw new OffstageException("The world already has " + name + ". Choose another name.");
        }
    }
}
