package dev.offstage.core.internal.table;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.core.internal.graph.Freezer;
import dev.offstage.core.internal.graph.Graph;
import dev.offstage.core.internal.graph.Thawer;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.Refills;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.ObjectWalk;
import dev.offstage.core.internal.types.Refusal;
import dev.offstage.core.internal.types.Treatment;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The mutable data in the static final fields of systems. No reading of code finds every write, so all of it rewinds. To a
 * save, such a field is a <em>constant</em> for as long as it has its first value: the save leaves it out and names its
 * objects, so that an update is free to change them.
 *
 * <p>The first value is the one that the process's first world found. For a field that {@code initialize()} fills it is the
 * one after that, if the game's code spells it out. Otherwise it may be a generated map, and the field is never a constant.
 */
@SuppressWarnings("ReferenceEquality")
public final class StaticObjects {
    private record Value(Graph copy, long fingerprint) {}

    /** What the process knows of a field, which outlives worlds. */
    private static final class Past {
        final Value first;

        /** The fingerprint after the first {@code initialize()} that changed it. */
        volatile @Nullable Long filled;

        Past(Value first) {
            this.first = first;
        }
    }

    /** One world's view of a field. */
    private static final class Watch {
        final Past past;
        final long beforeInitialize;

        /** Null if this world has filled it otherwise than the first. */
        @Nullable
        Value first;

        BooleanSupplier mayBeConstant = () -> false;
        boolean hasFirstValue;
        boolean isConstant;

        /** The frozen value that the last answer is for. */
        WeakReference<@Nullable Object> checked = new WeakReference<>(null);

        Watch(Past past, long beforeInitialize) {
            this.past = past;
            this.beforeInitialize = beforeInitialize;
        }
    }

    private static final Function<Class<?>, Map<Field, Past>> PASTS =
            Platform.perClass(type -> new ConcurrentHashMap<>());

    /** It has rules of its own, because the game has yet to describe its state, and another world may do that otherwise. */
    private final Catalog catalog;

    private final Map<Field, Watch> watches = new HashMap<>();
    private Set<Field> state = Set.of();
    private Set<Field> scratch = Set.of();

    StaticObjects(World world) {
        catalog = new Catalog(world, component -> null);
    }

    /**
     * Call before any system initializes.
     *
     * @param data the systems' static final fields that hold data
     * @param scratch those of their static final fields that are overwritten before each use
     */
    public void beforeInitialize(Set<Field> data, Set<Field> scratch) {
        this.scratch = scratch;
        data.stream().filter(field -> !isScratch(field)).forEach(this::add);
    }

    /** It takes the field if its value can change and can be copied. */
    private void add(Field field) {
        if (catalog.rules().of(field) != Treatment.COPIED) {
            return;
        }
        Map<Field, Past> pasts = PASTS.apply(field.getDeclaringClass());
        Value first = pasts.containsKey(field) ? null : valueOf(field);
        if (first != null) {
            pasts.putIfAbsent(field, new Past(first));
        }
        Past past = pasts.get(field);
        if (past != null) {
            watches.put(field, new Watch(past, fingerprintOf(field)));
        }
    }

    private @Nullable Value valueOf(Field field) {
        try {
            Object frozen = new Freezer(catalog).freeze(Member.read(field, null), null, null, Freezer.Origins.ALL);
            if (!(frozen instanceof Graph graph)) {
                return null;
            }
            List<Object> changeable = new ArrayList<>();
            graph.forEachChangeable(changeable::add);
            return changeable.isEmpty() ? null : new Value(graph, fingerprintOf(field));
        } catch (Refusal notData) {
            return null;
        }
    }

    private long fingerprintOf(Field field) {
        return ObjectWalk.fingerprint(Member.read(field, null), catalog.rules());
    }

    /**
     * Call once every system has initialized.
     *
     * @param state the fields that are never constants
     * @param isSpelledOut is slow, and is asked no sooner than the first save
     */
    void initialized(Set<Field> state, Predicate<Field> isSpelledOut) {
        this.state = state;
        watches.entrySet().removeIf(it -> {
            Field field = it.getKey();
            Watch watch = it.getValue();
            long now = fingerprintOf(field);
            if (now != watch.beforeInitialize && watch.past.filled == null) {
                watch.past.filled = now;
            }
            Long filled = watch.past.filled;
            Value first = filled == null ? watch.past.first : valueOf(field);
            watch.first = filled == null || filled == now ? first : null;
            watch.mayBeConstant = () -> !state.contains(field) && (filled == null || isSpelledOut.test(field));
            return first == null; // it has been filled with what is no data
        });
    }

    /** Whether a system's static final field is scratch space, which is neither state nor a constant. */
    public boolean isScratch(Field field) {
        return scratch.contains(field);
    }

    boolean rewinds(Field field) {
        return !isScratch(field) && (state.contains(field) || watches.containsKey(field));
    }

    /** Whether it rewinds only on suspicion, since the systems' code is not seen to write it. */
    boolean isUnwrittenData(Field field) {
        return watches.containsKey(field) && !state.contains(field);
    }

    /** Looks at the field again, unless this frozen copy of its value is the last one. */
    public void sample(Field field, @Nullable Object frozen) {
        Watch watch = watches.get(field);
        if (watch != null && watch.first != null && (frozen == null || watch.checked.get() != frozen)) {
            boolean may = watch.mayBeConstant.getAsBoolean();
            watch.mayBeConstant = () -> may;
            watch.hasFirstValue = fingerprintOf(field) == watch.first.fingerprint;
            watch.isConstant = may && watch.hasFirstValue;
            watch.checked = new WeakReference<>(frozen);
        }
    }

    /** As of the last sample. */
    public boolean isConstant(@Nullable Field field) {
        Watch watch = watches.get(field);
        return watch != null && watch.isConstant;
    }

    /** Whether the last sample found it changed, be it by an earlier world. */
    public boolean hasChanged(@Nullable Field field) {
        Watch watch = watches.get(field);
        return watch != null && !watch.hasFirstValue;
    }

    /** A final field cannot be given the new object that a restore has made, so its own has to take that one's content. */
    @SuppressWarnings("unchecked")
    void write(Field field, @Nullable Object restored) {
        Object live = Member.read(field, null);
        if (live == restored) {
            return;
        } else if (live instanceof HashMap || live instanceof TreeMap) {
            ((Map<Object, Object>) live).clear();
            ((Map<Object, Object>) live).putAll((Map<?, ?>) requireNonNull(restored));
        } else if (live instanceof HashSet || live instanceof TreeSet || live instanceof PriorityQueue) {
            ((Collection<Object>) live).clear();
            ((Collection<Object>) live).addAll((Collection<?>) requireNonNull(restored));
        } else if (!Objects.equals(live, restored)
                && ObjectWalk.fingerprint(restored, catalog.rules()) != fingerprintOf(field)) {
            throw new Refusal(
                            "is final, and its object cannot take the restored value: remove the word final, or mark it"
                                    + " @Derived if no logic depends on it")
                    .at(field.getDeclaringClass().getSimpleName() + "." + field.getName());
        }
    }

    /** Gives a field its first value back, for a save in which it was a constant. */
    public void reset(@Nullable Field field) {
        Watch watch = watches.get(field);
        Value first = watch == null ? null : watch.first;
        if (field != null && first != null && fingerprintOf(field) != first.fingerprint) {
            Refills refills = new Refills();
            Object restored = new Thawer(catalog, refills, null, true).thaw(first.copy);
            refills.run();
            write(field, restored);
        }
    }
}
