package dev.offstage.core.internal.classes;

import com.artemis.BaseSystem;
import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.table.TrackableTypes;
import dev.offstage.core.internal.table.UndeclaredState;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.DeclaredTypes;
import dev.offstage.core.internal.types.Machinery;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Pools;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the code of a tick changes although nothing records it: static fields, and the collections of screens. It goes
 * by the class files, so it costs a running game nothing, and finds nothing on Android.
 */
public final class UnrecordedFields {
    /** What Artemis calls in a tick, and the lambdas that a system may have handed out as listeners. */
    private static final Pattern ENTRIES =
            Pattern.compile("process.*|checkProcessing|begin|end|inserted|removed|added|deleted|lambda\\$initialize.*");

    private final Model model;
    private final UndeclaredState undeclared;
    private final GameCode code;
    private final Set<Symbol> assigned = new HashSet<>();
    private final Set<Symbol> written = new HashSet<>();

    private UnrecordedFields(Model model) {
        this.model = model;
        undeclared = model.tracking().undeclared();
        code = new GameCode(new GameClasses(model, List.of()).all());
        for (MethodBody method : inTicks(model, code)) {
            method.statements.forEach(statement -> assigned.addAll(statement.assigns));
            written.addAll(code.writtenBy(method));
        }
    }

    private static Set<MethodBody> inTicks(Model model, GameCode code) {
        UndeclaredState undeclared = model.tracking().undeclared();
        List<BaseSystem> logic =
                undeclared.systems().stream().filter(undeclared::holdsState).collect(Collectors.toList());
        return code.reach(
                code.methods().stream()
                        .filter(it -> ENTRIES.matcher(it.symbol.name()).matches()
                                && logic.stream().anyMatch(it.owner::isInstance)),
                any -> true);
    }

    /** Whether code that no system's turn leads to may change a field, once the world has been built. */
    public static boolean isWrittenOutsideTicks(Model model, Field field) {
        GameCode code = new GameCode(GameClasses.withBuilders(model).all());
        Set<MethodBody> inTicks = inTicks(model, code);
        return code
                .reach(
                        code.methods().stream().filter(it -> !inTicks.contains(it) && !it.isInitializer()),
                        it -> !it.isInitializer())
                .stream()
                .anyMatch(it -> code.changes(it, field));
    }

    /** By each field's path, the cause and the fix. */
    public static Map<String, String> find(Model model) {
        return new UnrecordedFields(model).find();
    }

    private Map<String, String> find() {
        Map<String, String> problems = new TreeMap<>();
        Set<Symbol> changed = new HashSet<>(assigned);
        changed.addAll(written);
        for (Symbol symbol : changed) {
            Field field = code.fieldOf(symbol);
            if (field != null && Modifier.isStatic(field.getModifiers()) && isState(field) && isLost(field)) {
                problems.put(
                        pathOf(field),
                        "is static and is changed by the code of a tick, but is neither rewound nor saved: "
                                + obstacleTo(model, field).orElse("name it in StateModel.trackStatics")
                                + ", or mark it derived if no logic depends on it");
            }
        }
        for (Field field : undeclared.unrecordedFieldsOfScreens()) {
            if (isContainer(field.getType()) && isState(field) && code.isAmong(field, changed)) {
                problems.put(pathOf(field), UndeclaredState.OF_A_SCREEN);
            }
        }
        return problems;
    }

    /** What to do about a static field that {@code trackStatics} cannot take. Empty if it can. */
    public static Optional<String> obstacleTo(Model model, Field field) {
        Object value = Member.read(field, null);
        if ((value instanceof Map || value instanceof Collection)
                && model.catalog().kindOf(value.getClass()) instanceof ValueKind.Unsupported) {
            return Optional.of("make it an ordinary collection in a system");
        }
        return new TrackableTypes(model.catalog()).isTrackable(field.getGenericType())
                ? Optional.empty()
                : Optional.of("move it into a system's field that is not static");
    }

    private static String pathOf(Field field) {
        return field.getDeclaringClass().getSimpleName() + "." + field.getName();
    }

    /** A library's vector or text that is written into is scratch space, and an object that is only assigned a singleton. */
    private boolean isState(Field field) {
        Class<?> type = field.getType();
        boolean mayHoldState = type.isPrimitive()
                || Atoms.isAtom(type)
                || isContainer(type)
                || Random.class.isAssignableFrom(type)
                || (Vendor.of(type) == Vendor.GAME && code.isAmong(field, written));
        return mayHoldState
                && !field.isSynthetic()
                && !Modifier.isVolatile(field.getModifiers())
                && model.catalog().rules().of(field) == Treatment.COPIED
                && DeclaredTypes.classesIn(field.getGenericType()).stream().noneMatch(UnrecordedFields::isNoState);
    }

    static boolean isNoState(Class<?> type) {
        return Rules.isInfrastructure(type)
                || Pools.isPool(type)
                || Machinery.isMachinery(type)
                || Machinery.isAsset(type)
                || Machinery.isListener(type);
    }

    static boolean isContainer(Class<?> type) {
        return type.isArray()
                || Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type)
                || (Vendor.isCollectionLibrary(type) && !CharSequence.class.isAssignableFrom(type));
    }

    /** A class that has not been initialized has no state yet. */
    private boolean isLost(Field field) {
        if (Initialization.of(field.getDeclaringClass()) == Initialization.NOT_YET
                || model.catalog().rules().of(field.getDeclaringClass()) == Treatment.DERIVED) {
            return false;
        }
        Object value = Member.read(field, null);
        return !(Modifier.isFinal(field.getModifiers()) && hasOnlyStatics(value))
                && !undeclared.staticObjects().isScratch(field)
                && !undeclared.isRecordedStatic(field, value);
    }

    /** Kotlin's objects and companions are like that: code goes through them to static fields, which are judged by themselves. */
    private static boolean hasOnlyStatics(@Nullable Object value) {
        return value != null
                && !value.getClass().isArray()
                && Member.fieldsOf(value.getClass()).isEmpty();
    }
}
