package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.BaseSystem;
import com.artemis.PooledComponent;
import com.artemis.World;
import dev.offstage.core.internal.artemis.SystemTraits;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.DeclaredTypes;
import dev.offstage.core.internal.types.InitialObjects;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Pools;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the state that nobody declared: the fields of the game's systems, whether each is enabled, and libGDX's global
 * random generator. It rewinds and saves, and is in no digest, because a system may also count frames or sprites.
 */
@SuppressWarnings("ReferenceEquality")
public final class UndeclaredState {
    /** The problem with a field of a screen. */
    public static final String OF_A_SCREEN =
            "changes during ticks, but belongs to a screen or the like, which is neither"
                    + " rewound nor saved: name it in StateModel.track, or mark it derived if no logic depends on it";

    private static final String MATH_UTILS = "com.badlogic.gdx.math.MathUtils";

    /** Saves may hold the classes of so many of the objects that a captured value leads to. */
    private static final int ADMITTED = 256;

    /** So many objects of a static final table are known to be in no pool. */
    private static final int CONSTANTS = 4096;

    private static final Function<Class<?>, List<Field>> FIELDS = Platform.perClass(type ->
            Tracking.ownFields(type).stream().filter(UndeclaredState::isOpen).collect(toList()));

    private final World world;
    private final Tracking tracking;
    private final Catalog catalog;
    private final Rules rules;
    private final HeldObjects heldObjects;
    private final InitialObjects initial;
    private final FirstValues firstValues;
    private final UnchangedFields unchanged;
    private final StaticObjects staticObjects;
    private final Set<BaseSystem> leftOut = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The field behind each table of a static one. */
    private final Map<String, Field> statics = new HashMap<>();

    /** By the name of its table, each value that only a lambda holds. */
    private final Map<String, CapturedValues.Captured> captured = new LinkedHashMap<>();

    private final OutsideWrites outsideWrites;
    private final List<Runnable> afterInitialize = new ArrayList<>();
    private final List<Consumer<Map<String, String>>> loadChecks = new ArrayList<>();
    private @Nullable Field globalGenerator;
    private boolean playing;

    UndeclaredState(World world, Tracking tracking, Catalog catalog, HeldObjects heldObjects) {
        this.world = world;
        this.tracking = tracking;
        this.catalog = catalog;
        this.heldObjects = heldObjects;
        rules = catalog.rules();
        initial = new InitialObjects(rules);
        firstValues = new FirstValues(rules);
        unchanged = new UnchangedFields(rules);
        staticObjects = new StaticObjects(world);
        outsideWrites = new OutsideWrites(rules);
    }

    public InitialObjects initialObjects() {
        return initial;
    }

    public FirstValues firstValues() {
        return firstValues;
    }

    public StaticObjects staticObjects() {
        return staticObjects;
    }

    /** Says that a system holds no state, because it presents. What the game has declared of it stays. */
    void leaveOut(BaseSystem system) {
        leftOut.add(system);
    }

    /** The systems of the game and of its plugins, other than Artemis's and Offstage's, by the names of their classes. */
    public List<BaseSystem> systems() {
        return SystemTraits.systemsOf(world).stream()
                .filter(system -> !Vendor.isFramework(system.getClass()) && !Machinery.isMachinery(system.getClass()))
                .sorted(Comparator.comparing(system -> system.getClass().getName()))
                .collect(toList());
    }

    /** False for one that presents, that works on derived components, or that the game has opted out. */
    public boolean holdsState(BaseSystem system) {
        return !leftOut.contains(system)
                && !tracking.isExcepted(system)
                && !rules.isDerivedSystem(system.getClass())
                && SystemTraits.typesInAspectOf(system, world).stream()
                        .noneMatch(type -> rules.of(type) == Treatment.DERIVED);
    }

    /** Adds an action for the time when the game's systems have described their state. */
    public void afterInitialize(Runnable action) {
        afterInitialize.add(action);
    }

    /**
     * Call once every system has initialized.
     *
     * @param findState returns the static final fields of some systems that are known to be no constants
     * @param isSpelledOut whether the game's code makes a static field's value from literals alone
     */
    public void initialized(Function<List<BaseSystem>, Set<Field>> findState, Predicate<Field> isSpelledOut) {
        afterInitialize.forEach(Runnable::run);
        List<BaseSystem> systems = systems();
        staticObjects.initialized(
                findState.apply(systems.stream().filter(this::holdsState).collect(toList())), isSpelledOut);
        systems.sort(Comparator.comparing(system -> !holdsState(system))); // an object goes by its first holder
        staticFields(systems).forEach(field -> addInitial(null, field));
        for (BaseSystem system : systems) {
            FIELDS.apply(system.getClass()).forEach(field -> addInitial(system, field));
            catalog.notePools(system.getClass());
        }
        for (CapturedValues.Captured it : CapturedValues.addTo(initial)) {
            captured.put(it.place().key().substring(InitialObjects.PREFIX.length()), it);
            catalog.noteConstructed(it.value());
        }
        initial.classes().stream().filter(Pools::isPool).forEach(catalog::notePools);
        systems.removeIf(system -> !holdsState(system));
        systems.forEach(system -> FIELDS.apply(system.getClass()).forEach(field -> unchanged.add(system, field)));
        staticFields(systems).forEach(field -> unchanged.add(null, field));
        captured.values().forEach(it -> unchanged.add(it.lambda(), it.field()));
    }

    private void addInitial(@Nullable Object owner, Field field) {
        Object value = field.getType().isPrimitive() ? null : Member.read(field, owner);
        if (value != null) {
            initial.add(owner, field);
        }
        if (value != null && Modifier.isFinal(field.getModifiers())) {
            catalog.noteConstructed(value);
        }
        boolean isTable = field.getType().isArray() || Vendor.of(field.getType()) != Vendor.GAME;
        if (isTable && staticObjects.isUnwrittenData(field)) {
            // What a table of constants holds is in no pool either, though there may be a pool of its kind.
            ObjectWalk.visit(value, rules, CONSTANTS, (object, path, opaque) -> catalog.noteConstructed(object));
        }
    }

    /** Call as each tick begins. */
    public void beforeTick() {
        if (playing) {
            firstValues.sample();
        } else {
            beginPlay();
        }
        outsideWrites.beforeTick();
    }

    /** Call once a tick's systems have run. */
    public void afterTick() {
        outsideWrites.afterTick();
    }

    private void beginPlay() {
        playing = true;
        List<BaseSystem> systems = systems();
        systems.removeIf(system -> !holdsState(system));
        systems.forEach(system -> firstValues.add(system, FIELDS.apply(system.getClass())));
        firstValues.add(null, staticFields(systems));
        captured.values()
                .forEach(it ->
                        firstValues.add(it.lambda(), Member.fieldsOf(it.lambda().getClass())));
        systems.forEach(system -> FIELDS.apply(system.getClass()).forEach(field -> outsideWrites.add(system, field)));
        heldObjects.beginPlay(initial.all().stream().filter(this::isHeldAsState).collect(toList()));
    }

    private boolean isHeldAsState(Object object) {
        InitialObjects.Place place = initial.placeOf(object);
        return place != null
                && rules.of(place.field()) == Treatment.COPIED
                && !staticObjects.isConstant(place.field())
                && (!(place.owner() instanceof BaseSystem system) || holdsState(system));
    }

    /** Call once, after all that the game has declared has its tables. */
    void track() {
        List<BaseSystem> systems = systems();
        systems.removeIf(system -> !holdsState(system));
        for (BaseSystem system : systems) {
            List<Field> fields = new ArrayList<>(FIELDS.apply(system.getClass()));
            fields.removeIf(field -> !isState(field) || tracking.isTracked(system, field));
            if (!fields.isEmpty()) {
                tracking.trackUndeclared(
                        system,
                        fields,
                        () -> !leftOut.contains(system),
                        () -> heldObjects.requireUnusedCursors(system, initial),
                        () -> firstValues.resume(system));
            }
        }
        staticFields(systems).forEach(this::trackStatic);
        captured.forEach(this::trackCaptured);
        if (!systems.isEmpty()) {
            EnabledSystems enabled = new EnabledSystems(systems, leftOut::contains);
            tracking.trackUndeclared("enabled systems", enabled::get, enabled::set);
        }
    }

    private void trackStatic(Field field) {
        String name = field.getDeclaringClass().getName() + "#" + field.getName();
        Object value = Member.read(field, null);
        boolean constant = Modifier.isFinal(field.getModifiers());
        if (tracking.isTracked(name)
                || ((constant || value instanceof Random)
                        && value != null
                        && catalog.sharedObjects().isTracked(value))) {
            return;
        }
        statics.put(name, field);
        globalGenerator = name.startsWith(MATH_UTILS) ? field : globalGenerator;
        rules.admit(field.getGenericType());
        tracking.trackUndeclared(name, () -> Member.read(field, null), it -> {
            if (constant) {
                staticObjects.write(field, it);
            } else {
                Member.write(field, null, it);
            }
        });
    }

    /** A lambda cannot be given another object, so its own is written into. */
    private void trackCaptured(String name, CapturedValues.Captured it) {
        Object value = it.value();
        if (isHeldAsState(value)
                && isState(it.place().field())
                && !tracking.isDeclared(
                        requireNonNull(it.place().owner()), it.place().field())
                && !catalog.sharedObjects().isShared(value)) {
            ObjectWalk.visit(value, rules, ADMITTED, (object, path, opaque) -> {
                if (!opaque) {
                    rules.admit(object.getClass());
                }
            });
            tracking.trackUndeclared(name, () -> value, same -> {});
        }
    }

    /** The static fields that are state: the systems' variables, generators and mutable data, and libGDX's generator. */
    private List<Field> staticFields(List<BaseSystem> systems) {
        Set<Field> fields = new LinkedHashSet<>();
        Set<ClassLoader> loaders = new LinkedHashSet<>();
        for (BaseSystem system : systems) {
            loaders.add(system.getClass().getClassLoader());
            for (Class<?> it = system.getClass(); !Vendor.isFramework(it); it = it.getSuperclass()) {
                fields.addAll(Member.staticsOf(it));
            }
        }
        loaders.add(World.class.getClassLoader());
        findGlobalGenerator(loaders).ifPresent(fields::add);
        fields.removeIf(field -> !isOpen(field)
                || Rules.isInfrastructure(field.getType())
                || !isState(field)
                || (Modifier.isFinal(field.getModifiers()) && !staticObjects.rewinds(field)));
        return new ArrayList<>(fields);
    }

    private static Optional<Field> findGlobalGenerator(Set<ClassLoader> loaders) {
        for (ClassLoader loader : loaders) {
            try {
                return Optional.of(Class.forName(MATH_UTILS, false, loader).getField("random"));
            } catch (ClassNotFoundException | NoSuchFieldException withoutLibGdx) {
                // The next loader may have it.
            }
        }
        return Optional.empty();
    }

    private static boolean isOpen(Field field) {
        return Member.isOpen(field.getDeclaringClass());
    }

    /** Whether its declaration lets a system's field be state. */
    public boolean isState(Field field) {
        Class<?> type = field.getType();
        Treatment treatment = rules.of(field);
        boolean fixed = Modifier.isFinal(field.getModifiers())
                && (type.isPrimitive()
                        || Atoms.isAtom(type)
                        || Machinery.isAsset(type)
                        || treatment == Treatment.SHARED
                        || treatment == Treatment.IMMUTABLE);
        // A pooled component in a field is a loop's variable, and is another entity's as soon as it is freed.
        return !fixed
                && treatment != Treatment.DERIVED
                && !Pools.isPool(type)
                && DeclaredTypes.classesIn(field.getGenericType()).stream().noneMatch(Machinery::isListener)
                && !PooledComponent.class.isAssignableFrom(type)
                && !(Machinery.isMachinery(type) && treatment != Treatment.IMMUTABLE && !isValueOfOffstages(type));
    }

    private static boolean isValueOfOffstages(Class<?> type) {
        return Vendor.of(type) == Vendor.OFFSTAGE && Platform.isRecord(type);
    }

    /** Whether the field is in a table of declared state, or is filled in by a preset. */
    public boolean isRestoredOtherwise(Object owner, Field field) {
        return tracking.isDeclared(owner, field) || rules.isLinked(field);
    }

    /** Adds a check that puts, by path, what would keep a save from running on in a new world. */
    public void addLoadCheck(Consumer<Map<String, String>> check) {
        loadChecks.add(check);
    }

    /** What would keep a save from running on in a new world, although it can be written and read. */
    public Map<String, String> loadProblems() {
        Map<String, String> problems = new TreeMap<>();
        loadChecks.forEach(check -> check.accept(problems));
        outsideWrites.report(this::isRecorded, problems);
        firstValues.sample();
        for (BaseSystem system : systems()) {
            for (Field field : FIELDS.apply(system.getClass())) {
                String name = system.getClass().getSimpleName() + ".";
                firstValues.guardsOf(system, field).stream()
                        .filter(flag -> tracking.isDeclared(system, flag) && !Modifier.isTransient(flag.getModifiers()))
                        .filter(flag -> Modifier.isTransient(field.getModifiers())
                                || !(tracking.isTracked(system, field) || rules.isLinked(field)))
                        .forEach(flag -> problems.put(
                                name + flag.getName(),
                                "was set as " + name + field.getName()
                                        + " was made, and would be loaded without it: mark the flag derived, or make the object in"
                                        + " initialize()"));
            }
        }
        return problems;
    }

    /** The fields of the screens that systems hold, as far as they hold objects that no table has. */
    public List<Field> unrecordedFieldsOfScreens() {
        return outsideWrites.unwatched(
                (owner, field) -> isRecorded(owner, field) || isRecordedObject(Member.read(field, owner)));
    }

    private boolean hasTable(Field field) {
        tracking.tables();
        return statics.containsValue(field);
    }

    /** Whether a static field is scratch space, or a save holds it as undeclared state. */
    public boolean isNoConstant(Field field) {
        return staticObjects.isScratch(field) || (hasTable(field) && !staticObjects.isConstant(field));
    }

    /** Whether a table has a static field, or the object in it. A getter counts for as long as it returns that value. */
    public boolean isRecordedStatic(Field field, @Nullable Object value) {
        return hasTable(field)
                || tracking.isTracked(field.getDeclaringClass().getName() + "#" + field.getName())
                || tracking.isReturnedByGetter(value)
                || (Modifier.isFinal(field.getModifiers()) && isRecordedObject(value));
    }

    private boolean isRecordedObject(@Nullable Object value) {
        return value != null && (isHeldAsState(value) || catalog.sharedObjects().isTracked(value));
    }

    private boolean isRecorded(Object owner, Field field) {
        return tracking.isTracked(owner, field)
                || (!ObjectWalk.isOpaque(owner.getClass())
                        && (isHeldAsState(owner) || catalog.sharedObjects().isTracked(owner)))
                || tracking.isReturnedByGetter(owner)
                || tracking.isReturnedByGetter(Member.read(field, owner));
    }

    /** Whether a new world has, or makes, what a field of a table of undeclared state holds now. */
    public boolean isMadeAgain(TrackedTable table, Field field, @Nullable Object frozen) {
        if (!table.isBoxed()) {
            return firstValues.isMadeAgain(table.instance(Table.NO_ENTITY), field, frozen);
        }
        Field staticField = statics.get(table.key());
        CapturedValues.Captured value = captured.get(table.key());
        return staticField != null
                ? firstValues.isMadeAgain(null, staticField, frozen)
                : value != null && firstValues.isMadeAgain(value.lambda(), value.field(), frozen);
    }

    /** What tells whether a field of a table of undeclared state has changed since {@code initialize()}, or null. */
    public UnchangedFields.@Nullable Watch watchOf(TrackedTable table, Field field) {
        if (!table.isBoxed()) {
            return unchanged.find(table.instance(Table.NO_ENTITY), field);
        }
        Field staticField = statics.get(table.key());
        CapturedValues.Captured value = captured.get(table.key());
        return staticField != null
                ? unchanged.find(null, staticField)
                : value == null ? null : unchanged.find(value.lambda(), value.field());
    }

    /**
     * Stops copying a system's field that has not changed since the world was built, and refuses it if it ever does.
     * Returns whether it was copied until now, and need not be.
     */
    public boolean holdIfUnchanged(TrackedTable table, Member member) {
        table.refresh();
        Object value = member.get(table.instance(Table.NO_ENTITY));
        return value != null && isMadeAgain(table, member.field(), null) && heldObjects.holdOversized(value);
    }

    /** Undoes every {@link #holdIfUnchanged}. */
    public void copyAllAgain() {
        heldObjects.copyOversizedAgain();
    }

    /** Whether it is the table of libGDX's generator, which particles and other drawing use between ticks. */
    public static boolean isGlobalGenerator(Table table) {
        return table instanceof TrackedTable tracked
                && !tracked.isInDigest()
                && tracked.key().startsWith(MATH_UTILS);
    }

    /** libGDX's generator, once it has a table of undeclared state. Null if the game has none, or has declared it. */
    public @Nullable Object globalGenerator() {
        return globalGenerator == null ? null : Member.read(globalGenerator, null);
    }

    /** The static field that a table is for, or null. */
    public @Nullable Field staticFieldOf(TrackedTable table) {
        return table.isInDigest() ? null : statics.get(table.key());
    }

    /** Whether a load may write into this object of the new world's, rather than make another. */
    public boolean isLoadedInPlace(Object object) {
        if (initial.placeOf(object) == null) {
            return false;
        }
        boolean stateless = Member.isOpen(object.getClass())
                && !object.getClass().isArray()
                && Member.fieldsOf(object.getClass()).stream().allMatch(Field::isSynthetic);
        return stateless || isHeldAsState(object);
    }
}
