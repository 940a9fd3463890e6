package dev.offstage.core.internal.classes;

import com.artemis.BaseSystem;
import com.artemis.Component;
import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.DeclaredTypes;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Vendor;
import dev.offstage.core.state.Derived;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts the static final fields of systems into state, data that may be constant, scratch space, and caches and tools. */
public final class FinalStatics {
    private static final Set<Class<?>> JDK_DATA = Set.of(BitSet.class, Random.class, StringBuilder.class);

    private FinalStatics() {}

    /** Those whose declarations lead to nothing but data, other than the {@link LargeConstants}. */
    public static Set<Field> ofData(Model model, List<BaseSystem> systems) {
        LargeConstants constants = new LargeConstants(model);
        Set<Field> fields = fieldsOf(classesOf(systems));
        fields.removeIf(field -> {
            Object value = valueOf(field);
            Set<Class<?>> met = new HashSet<>();
            if (field.getType().getName().startsWith("kotlin.properties.")) {
                met.add(Object.class); // a delegate's first type argument is its owner's
            }
            return value == null
                    || !leadsToData(field.getGenericType(), met)
                    || !leadsToData(value.getClass(), met)
                    || field.getType().getName().equals("kotlin.Lazy") // it changes when it is first read
                    || constants.contains(field, value);
        });
        return fields;
    }

    /**
     * Those that the game's code overwrites before each use, so that nothing depends on what they were left with. Restoring one
     * could write into the components of another world, which has used it last.
     */
    public static Set<Field> ofScratch(Model model, List<BaseSystem> systems) {
        Set<Class<?>> classes = classesOf(systems);
        Set<Field> fields = fieldsOf(classes);
        fields.removeIf(it -> it.getType().isArray() || Vendor.of(it.getType()) == Vendor.GAME);
        ScratchSpace.retainIn(fields, () -> classes); // which spares most games the reading of all their code
        ScratchSpace.retainIn(fields, () -> GameClasses.beforeInitialize(model).all());
        return fields;
    }

    /**
     * The generators, and the arrays and collections that the systems' own code writes into. It reads the systems' class files
     * only if there is such a field. Android has none to read.
     */
    public static Set<Field> ofState(List<BaseSystem> systems) {
        Set<Class<?>> classes = classesOf(systems);
        Set<Field> fields = fieldsOf(classes);
        fields.removeIf(it -> !UnrecordedFields.isContainer(it.getType()) || !holdsData(it));
        if (!fields.isEmpty()) {
            GameCode code = new GameCode(classes);
            Set<Symbol> written = new HashSet<>();
            code.inPlay().forEach(method -> written.addAll(code.writtenBy(method)));
            fields.removeIf(field -> !code.isAmong(field, written));
        }
        fieldsOf(classes).stream()
                .filter(it -> Random.class.isAssignableFrom(it.getType()))
                .forEach(fields::add);
        return fields;
    }

    /** Tests whether a field is made from literals alone, and no other code changes it. Its first use reads all of the game's code. */
    public static Predicate<Field> spelledOut(Model model) {
        return new Predicate<>() {
            private @Nullable FieldOrigins origins;

            @Override
            public boolean test(Field field) {
                if (origins == null) {
                    origins = new FieldOrigins(model);
                }
                return origins.of(field.getDeclaringClass(), field) == FieldOrigins.Origin.CODE;
            }
        };
    }

    static Set<Class<?>> classesOf(List<BaseSystem> systems) {
        Set<Class<?>> classes = new LinkedHashSet<>();
        for (BaseSystem system : systems) {
            for (Class<?> it = system.getClass(); !Vendor.isFramework(it); it = it.getSuperclass()) {
                classes.add(it);
            }
        }
        return classes;
    }

    private static Set<Field> fieldsOf(Set<Class<?>> classes) {
        return classes.stream()
                .flatMap(type -> Member.staticsOf(type).stream())
                .filter(it ->
                        Modifier.isFinal(it.getModifiers()) && !it.getType().isPrimitive())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static @Nullable Object valueOf(Field field) {
        return Member.isOpen(field.getDeclaringClass()) ? Member.read(field, null) : null;
    }

    /** False for a concurrent or weak collection, and for one of callbacks, assets or tools: those are caches and registries. */
    private static boolean holdsData(Field field) {
        Object value = valueOf(field);
        return value != null
                && (value.getClass().isArray()
                        || Vendor.isCollectionLibrary(value.getClass())
                        || Catalog.isCopiedCollection(value.getClass()))
                && DeclaredTypes.classesIn(field.getGenericType()).stream().allMatch(FinalStatics::isData);
    }

    /** It goes on into the game's classes. A callback there is a part of the data, such as an item's effect. */
    private static boolean leadsToData(Type declared, Set<Class<?>> met) {
        return DeclaredTypes.classesIn(declared).stream()
                .allMatch(type -> !met.add(type) || isDataThroughout(type, met));
    }

    private static boolean isDataThroughout(Class<?> type, Set<Class<?>> met) {
        if (!isData(type) || Component.class.isAssignableFrom(type)) {
            return false;
        }
        return Vendor.of(type) != Vendor.GAME
                || type.isEnum()
                || Member.fieldsOf(type).stream()
                        .filter(it -> Vendor.of(it.getDeclaringClass()) == Vendor.GAME
                                && !it.isAnnotationPresent(Derived.class))
                        .allMatch(it -> isCallback(it.getType()) || leadsToData(it.getGenericType(), met));
    }

    private static boolean isData(Class<?> type) {
        if (type.isPrimitive() || Atoms.isAtom(type) || UnrecordedFields.isContainer(type)) {
            return true;
        } else if (Vendor.of(type) == Vendor.JDK) {
            return Number.class.isAssignableFrom(type)
                    || JDK_DATA.contains(type)
                    || type.getName().startsWith("java.util.concurrent.atomic.");
        }
        return !isCallback(type) && !UnrecordedFields.isNoState(type);
    }

    private static boolean isCallback(Class<?> type) {
        return type.isInterface()
                && Arrays.stream(type.getMethods())
                                .filter(it -> Modifier.isAbstract(it.getModifiers()))
                                .count()
                        == 1;
    }
}
