package dev.offstage.core.internal.types;

import com.artemis.Archetype;
import com.artemis.Aspect;
import com.artemis.BaseComponentMapper;
import com.artemis.BaseSystem;
import com.artemis.ComponentType;
import com.artemis.EntitySubscription;
import com.artemis.EntityTransmuter;
import com.artemis.PooledComponent;
import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.state.Derived;
import dev.offstage.core.state.Foreign;
import dev.offstage.core.state.Immutable;
import dev.offstage.core.state.Marked;
import dev.offstage.core.state.Shared;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The treatments that a game chose, by annotation or by call, and the defaults. */
public final class Rules {
    private static final List<Class<?>> INFRASTRUCTURE = List.of(
            World.class,
            BaseSystem.class,
            BaseComponentMapper.class,
            ComponentType.class,
            EntitySubscription.class,
            Aspect.class,
            Aspect.Builder.class,
            Archetype.class,
            EntityTransmuter.class);

    private final Map<Class<?>, Treatment> types = new HashMap<>();
    private final Map<Field, Treatment> fields = new HashMap<>();
    private final Map<Class<?>, Foreign<?, ?>> foreign = new HashMap<>();
    private final Set<Class<?>> marked = new HashSet<>();
    private final Map<Class<?>, Predicate<Object>> unseenChanges = new HashMap<>();

    // These two grow during play, while a save may be written on another thread.
    private final Set<Class<?>> pooled = Collections.newSetFromMap(new ConcurrentHashMap<>());
    private final Set<String> gameRoots = Collections.newSetFromMap(new ConcurrentHashMap<>());

    private final Map<Class<?>, Codec> codecs = new HashMap<>();
    private final List<Type> expected = new ArrayList<>();
    private final List<Type> admitted = new ArrayList<>();
    private Predicate<Field> linked = field -> false;
    private boolean inUse;

    public void treat(Class<?> type, String[] fieldNames, Treatment treatment) {
        requireUnused(type);
        if (fieldNames.length > 0) {
            Set<String> instanceFields = new HashSet<>(Arrays.asList(fieldNames));
            for (Field field : Member.staticsOf(type)) {
                if (instanceFields.remove(field.getName())) {
                    fields.put(field, treatment);
                }
            }
            Member.fieldsNamed(type, instanceFields.toArray(new String[0]))
                    .forEach(field -> fields.put(field, treatment));
        } else {
            types.put(type, treatment);
        }
    }

    public void addForeign(Class<?> type, Foreign<?, ?> hooks) {
        treat(type, new String[0], Treatment.FOREIGN);
        foreign.put(type, hooks);
    }

    public void addCodec(Class<?> type, Codec codec) {
        requireUnused(type);
        codecs.put(type, codec);
        types.remove(type, Treatment.FOREIGN);
    }

    /** The nearest codec up the hierarchy, or null. */
    public @Nullable Codec codec(Class<?> type) {
        return DeclaredTypes.ancestry(type).stream()
                .map(codecs::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Says that the state may hold a type, although no field is declared with it. */
    public void expect(Type type) {
        expected.add(type);
    }

    public List<Type> expected() {
        return expected;
    }

    /** Lets saves hold a type, without taking it for one of the game's, whose constants a save looks for. */
    public void admit(Type type) {
        admitted.add(type);
    }

    public List<Type> admitted() {
        return admitted;
    }

    /** Says which objects of a foreign type change by themselves, and so have to be in a field that captures them. */
    public void addUnseenChanges(Class<?> type, Predicate<Object> changes) {
        unseenChanges.put(type, changes);
    }

    public boolean changesUnseen(Object foreign) {
        return unseenChanges.getOrDefault(foreign.getClass(), it -> false).test(foreign);
    }

    /** Says that a system's or a component's class is the game's, and so are those in packages like its own. */
    public void addGameClass(Class<?> type) {
        gameRoots.add(Vendor.rootOf(type.getName()));
    }

    public boolean isGames(Class<?> type) {
        return gameRoots.contains(Vendor.rootOf(type.getName()));
    }

    /** Notes a type for which a pool has been found, and says whether that is news. Allowed at any time. */
    public boolean notePooled(Class<?> type) {
        return pooled.add(type);
    }

    public void addMarked(Class<?> type) {
        requireUnused(type);
        marked.add(type);
    }

    public void addPooled(Class<?> type) {
        requireUnused(type);
        pooled.add(type);
    }

    private void requireUnused(Class<?> type) {
        if (inUse) {
            throw new OffstageException("It is too late to say how " + type.getSimpleName() + " is treated: the state"
                    + " has been hashed or recorded. Say it in Core.builder().state(...) or a system's initialize().");
        }
    }

    /** Call before anything is cached that depends on the rules. */
    public void beginUse() {
        inUse = true;
    }

    /** The nearest treatment up the hierarchy, a class's before its interfaces'. */
    public Treatment of(Class<?> type) {
        Treatment chosen = chosenFor(type);
        boolean shared = BaseSystem.class.isAssignableFrom(type)
                || (chosen == Treatment.COPIED && (isInfrastructure(type) || Pools.isPool(type)));
        return shared ? Treatment.SHARED : chosen;
    }

    private Treatment chosenFor(Class<?> type) {
        for (Class<?> ancestor : DeclaredTypes.ancestry(type)) {
            Treatment treatment = types.getOrDefault(ancestor, annotated(ancestor));
            if (treatment != Treatment.COPIED) {
                return treatment;
            }
        }
        return Treatment.COPIED;
    }

    /** Whether the game has said that a system holds no state. */
    public boolean isDerivedSystem(Class<? extends BaseSystem> type) {
        return chosenFor(type) == Treatment.DERIVED;
    }

    /** Whether the field itself is said to be derived, whatever its type is. */
    public boolean isMarkedDerived(Field field) {
        return fields.getOrDefault(field, annotated(field)) == Treatment.DERIVED;
    }

    public Treatment of(Field field) {
        Treatment treatment = fields.getOrDefault(field, annotated(field));
        return treatment != Treatment.COPIED ? treatment : isLinked(field) ? Treatment.DERIVED : of(field.getType());
    }

    /** The hooks that were given for exactly this type, if it still is foreign. */
    public @Nullable Object foreignOrNull(Class<?> type) {
        return types.get(type) == Treatment.FOREIGN ? foreign.get(type) : null;
    }

    /** Names the fields that a preset fills in after a restore, which are therefore derived. */
    public void link(Predicate<Field> fields) {
        linked = fields;
    }

    public boolean isLinked(Field field) {
        return linked.test(field)
                && fields.getOrDefault(field, annotated(field)) == Treatment.COPIED
                && of(field.getType()) == Treatment.COPIED;
    }

    @SuppressWarnings("unchecked")
    public Foreign<Object, Object> foreign(Class<?> type) {
        return (Foreign<Object, Object>) DeclaredTypes.ancestry(type).stream()
                .map(foreign::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    public boolean isMarked(Class<?> type) {
        return marked.contains(type) || type.isAnnotationPresent(Marked.class);
    }

    /** Whether an instance may have gone back to a pool, and on to another owner, since it was recorded. */
    public boolean isPooled(Class<?> type) {
        return PooledComponent.class.isAssignableFrom(type)
                || DeclaredTypes.ancestry(type).stream()
                        .anyMatch(
                                it -> pooled.contains(it) || it.getSimpleName().equals("Poolable"))
                || Member.fieldsOf(type).stream()
                        .anyMatch(it -> it.getName().equals("pool") && Pools.isPool(it.getType()));
    }

    /** The world's own machinery, and Offstage's handles on it. */
    public static boolean isInfrastructure(Class<?> type) {
        return INFRASTRUCTURE.stream().anyMatch(it -> it.isAssignableFrom(type))
                || (Platform.packageOf(type).equals("dev.offstage.core") && type.isAnnotationPresent(Shared.class));
    }

    private static Treatment annotated(AnnotatedElement element) {
        if (element.getDeclaredAnnotation(Derived.class) != null) {
            return Treatment.DERIVED;
        }
        if (element.getDeclaredAnnotation(Shared.class) != null) {
            return Treatment.SHARED;
        }
        return element.getDeclaredAnnotation(Immutable.class) != null ? Treatment.IMMUTABLE : Treatment.COPIED;
    }
}
