package dev.offstage.core;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.Codec;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Foreign;
import dev.offstage.core.state.Immutable;
import dev.offstage.core.state.Marked;
import dev.offstage.core.state.Shared;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How each part of the game's state is treated by the digest, by history and by saves. Plain components need nothing:
 * they are copied by value. These methods do for others' classes what {@link Derived}, {@link Immutable}, {@link
 * Shared} and {@link Marked} do for your own, and they bring in state that lives outside components.
 *
 * <p>Describe types and fields in {@link Core.Builder#state} or in a system's {@code initialize()}: once the state has
 * been hashed or recorded, that is refused. A treatment for a type covers its subtypes. Every refusal is an {@link
 * OffstageException}. Use it on the world's thread.
 *
 * <h2>The fields of systems</h2>
 *
 * <p>With history, a system's fields, its own statics, what its lambdas capture and whether it is enabled all rewind
 * and save. These are left alone: screens, input, listeners, thread-safe queues, sockets, streams, executors, objects
 * that hold the timeline or the saves, and a whole system whose aspect names a derived component.
 *
 * <p>The data in a system's static final fields rewinds too: arrays, collections, vectors and the game's own objects. To a
 * save such a field is a constant, which an update may change, for as long as it is as the process's first world found it, or
 * as {@code initialize()} fills it from literals. A collection that the systems' code writes into is always saved. One that
 * only a menu fills, before the first world is built, needs {@link #trackStatics}. A field that is concurrent, weak or
 * Kotlin's {@code lazy}, or is declared to hold callbacks, assets, {@code Object} or tools such as a {@code Pattern}, is left
 * alone as a cache. So is a table of more than about 16 kB that no code in the game's class files writes; the audit reports
 * one that changes all the same. So is scratch space: a list that the game clears, or a libGDX or JOML value that it sets,
 * before each use in a method or in the system's {@code begin()}, and a {@code StringBuilder} that it empties so. All worlds
 * in a JVM share a static field, so restoring one of them changes it for the others. Mark any other scratch space derived,
 * above all if it holds components or parts of them, since a restore would write into those of the other world.
 *
 * <p>A load writes into the objects that a system was built with, so callbacks keep their identity. A field that has not
 * changed since the world was built stops no record or save. If it is too large for history's budget, it is checked on
 * every record instead of copied, which is slow, so mark it derived. If an object that was made on first use cannot be
 * saved, neither is the flag that guards it.
 *
 * <p>A field may differ between a save and the game that loads it, although neither has changed it since {@code
 * initialize()}. The report names it, and the game's class files decide which value stays:
 *
 * <ul>
 *   <li>The game's, if the system's code spells it out and nothing else changes it, as with a table of prices.
 *   <li>The save's, if it comes of chance or other code may change it, as with a generated map. So it is in a replay, after
 *       a migration of the system's class, and on Android, which has no class files.
 *   <li>If it comes from a file, an argument or a setting, if other code does more than read it as the world is built, or
 *       if entities hold objects of it, it may be either. Within one version the save's stays. A save of an older version is
 *       refused until the field is derived or tracked.
 * </ul>
 *
 * <h2>What is refused</h2>
 *
 * <ul>
 *   <li>A lambda in a component that captures a mutable object other than that component. Mark it shared, or use a
 *       class.
 *   <li>{@code Collections.unmodifiableList} and other views, in a component. Hold the collection or a
 *       {@code List.copyOf}.
 *   <li>Closed classes such as {@code ConcurrentHashMap}, {@code IdentityHashMap}, {@code SplittableRandom}, the JDK's
 *       iterators and Kotlin's {@code buildMap}, and a collection's subclass that overrides {@code add}. Use an
 *       ordinary collection or {@code Random}, or {@link #encoded}. In a system they are refused only once they change.
 *       A stream's iterator counts as changed, and on Android so does any such iterator or generator.
 *   <li>An object with native methods that is no asset. Mark it shared or derived, or make it {@link #foreign}.
 *   <li>A {@code HashMap} whose keys collide so much that its buckets become trees. Use a {@code LinkedHashMap}.
 *       One tree of nine or ten keys in a table of over 256 buckets is let pass, because chance makes those. The JDK hides
 *       its shape, so those keys may come back in another order.
 *   <li>A {@code Comparator.comparingInt} that reads a component. Write a plain lambda.
 * </ul>
 *
 * <h2>Identity and limits</h2>
 *
 * <ul>
 *   <li>A restore writes into the very objects that were recorded. An entity that comes back gets new component
 *       instances, and state that held the old ones is pointed at them. A system that keeps one gets that very instance
 *       back.
 *   <li>{@linkplain #pooled Pooled} values are made anew. So is a list or the like that a pooled component's
 *       constructor put in a final field, but not a vector.
 *   <li>Pools do not rewind, so {@code reset()} has to reset every field. The one that Artemis's weaver writes leaves
 *       vectors as they were.
 *   <li>In another JVM, {@code Set.of}, {@code Map.of} and tables whose keys hash by identity, as enums do, iterate in
 *       another order.
 *   <li>A key's hash code must not depend on the state of a tracked object.
 *   <li>A disposable class of the game's own is copied like any other, since it may hold state. Mark it shared if it is
 *       an asset.
 *   <li>A singleton is a constant, so track it if it changes.
 * </ul>
 */
public final class StateModel {
    private final Model model;

    StateModel(Model model) {
        this.model = model;
    }

    /** Treats a component, a value type or a system, or only the named fields of it, as {@link Derived}. */
    public StateModel derived(Class<?> type, String... fields) {
        rules().treat(type, fields, Treatment.DERIVED);
        return this;
    }

    /** Treats a value type, or only the named fields of any type, as {@link Immutable}. */
    public StateModel immutable(Class<?> type, String... fields) {
        rules().treat(type, fields, Treatment.IMMUTABLE);
        return this;
    }

    /** Treats a value type, or only the named fields of any type, as {@link Shared}. To be saved they need keys. */
    public StateModel shared(Class<?> type, String... fields) {
        rules().treat(type, fields, Treatment.SHARED);
        return this;
    }

    /**
     * Treats a type as {@link Shared}, with keys for the digest and for saves.
     *
     * @param key names an instance, the same way in every run of the game, or returns null if it has no key
     * @param lookup finds the instance for a saved key, or returns null, which refuses the save
     */
    public <T> StateModel shared(
            Class<T> type, Function<T, @Nullable String> key, Function<String, @Nullable T> lookup) {
        shared(type);
        model.catalog().sharedObjects().addType(type, key, lookup);
        return this;
    }

    /** Treats one object, such as a definition or a callback, as {@link Shared} under a key. Allowed at any time. */
    public StateModel shared(String key, Object instance) {
        model.catalog().sharedObjects().addInstance(key, instance);
        return this;
    }

    /** Reaches objects of a type through hooks, wherever a field of a component or tracked object is declared so. */
    public <T, S> StateModel foreign(Class<T> type, Foreign<T, S> hooks) {
        rules().addForeign(type, hooks);
        return this;
    }

    /**
     * Copies objects of a type as bytes, for a class whose fields are out of reach. A restore puts a new object in the
     * place of one that differs, so hold each in one field.
     *
     * @param encode returns all of the object's state and nothing else: equal bytes for equal state, on every JVM. It runs
     *     on every record, digest and save, and what it returns is checked against {@code decode} now and then
     * @param decode makes an object of the same class in that state
     */
    public <T> StateModel encoded(Class<T> type, Function<T, byte[]> encode, Function<byte[], T> decode) {
        rules().addCodec(type, new Codec(value -> encode.apply(type.cast(value)), decode::apply));
        return this;
    }

    /**
     * Has history compare only the components that the game has got from their mappers lately, instead of all. Recording
     * then costs what the game touches, with no marks to write.
     *
     * <p>The game promises to get a component anew in each tick that writes it: it keeps no component, and no object inside
     * one, from tick to tick. A component itself may be kept in a field of a system, of a component or of tracked state,
     * and is then always compared. Each record checks a few of the other components in turn, and is refused with the
     * field's name if one has changed. {@link Core.Builder#checkMarks} checks them all. Use mappers on the world's thread.
     *
     * <p>A mapper's {@code get}, {@code has} and {@code create} all mark. Get a component anew to write it between
     * ticks, too. Two components must not hold the same mutable object unless that is tracked. One instance that
     * several entities have, and a component with a foreign field, are always compared.
     *
     * <p>A record checks about 250 unmarked components. One that is found changed is always compared from then on, but
     * the ticks that were recorded in between lack the write.
     */
    public StateModel markOnAccess() {
        model.componentMarks().markOnAccess();
        return this;
    }

    /** Treats a component type as {@link Marked}. */
    public StateModel marked(Class<? extends Component> type) {
        rules().addMarked(type);
        return this;
    }

    /**
     * Says that the game reports every write inside some tracked state through its {@link ValueMarks}, so that history
     * need not compare it. That is for large values, such as a tile grid. Allowed at any time after {@code track}.
     *
     * @param name what it is tracked under, which for a system is the name of its class
     */
    public StateModel marked(String name) {
        model.tracking().markTracked(name);
        return this;
    }

    /**
     * Says that objects of this type go back to a pool, so that a restore makes new ones rather than bring back one that
     * may have another owner by now. Types that are {@code Poolable} or hold a pool are recognised without this.
     */
    public StateModel pooled(Class<?> type) {
        rules().addPooled(type);
        return this;
    }

    /**
     * Puts the fields of the game's systems into the digest. They rewind and save without this call. It takes numbers,
     * vectors, collections, the game's own objects, and statics that are not final, but nothing that leads to an asset or a
     * callback. An object in a final or injected field is tracked once, however many hold it. The fields are chosen when the
     * state is first hashed, recorded or saved.
     *
     * @param except systems that hold no logical state, such as those that draw. Their fields do not rewind
     */
    @SafeVarargs
    public final StateModel trackSystems(Class<? extends BaseSystem>... except) {
        List<Class<?>> types = new ArrayList<>();
        for (Class<?> type : except) {
            types.add(type);
        }
        model.tracking().trackSystems(types);
        return this;
    }

    /**
     * Makes static fields logical state, private ones too: the named ones, or all the plain ones. The properties of a
     * Kotlin {@code object} are statics of its class, and top-level variables those of their file's.
     */
    public StateModel trackStatics(Class<?> type, String... fields) {
        model.tracking().trackStatics(type, List.of(fields));
        return this;
    }

    /** The world that this describes. */
    public World world() {
        return model.world();
    }

    /** Makes a system's fields logical state: the named ones, or all but its mappers, systems and the like. */
    public StateModel track(BaseSystem system, String... fields) {
        return track(system.getClass().getName(), system, fields);
    }

    /**
     * Makes an object logical state, or only the named fields of it: a random generator, a grid, a score board. It is
     * recorded once and restored in place, however many components refer to it.
     *
     * @param name names it in saves and diffs
     */
    public StateModel track(String name, Object object, String... fields) {
        model.tracking().track(name, object, fields);
        return this;
    }

    /** Makes whatever is behind a getter and a setter logical state, such as a static field. */
    public <T extends @Nullable Object> StateModel track(String name, Supplier<T> getter, Consumer<T> setter) {
        model.tracking().trackProperty(name, getter, setter);
        return this;
    }

    /**
     * Rebuilds derived state after a restore. The hook gets each entity to which the restore gave the component back,
     * once all logical state is in place; a sprite, say, is rebuilt from the component that names its image. In a
     * {@link Restore#isRebuild rebuild} it gets every entity that has the component, so it should replace whatever it
     * finds there.
     */
    public StateModel rebuild(Class<? extends Component> from, IntConsumer hook) {
        model.addRebuilder(from, hook);
        return this;
    }

    private Rules rules() {
        return model.catalog().rules();
    }
}
