package dev.offstage.core.internal.classes;

import com.artemis.BaseSystem;
import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.types.Atoms;
import dev.offstage.core.internal.types.DeclaredTypes;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Finds the static final arrays and collections of systems that are no constants, because those systems write into them. */
public final class WrittenConstants {
    private WrittenConstants() {}

    /** It reads the systems' class files only if there is such a field. Android has none to read. */
    public static Set<Field> of(List<BaseSystem> systems) {
        Set<Class<?>> classes = new LinkedHashSet<>();
        Set<Field> fields = new HashSet<>();
        for (BaseSystem system : systems) {
            for (Class<?> it = system.getClass(); !Vendor.isFramework(it); it = it.getSuperclass()) {
                classes.add(it);
                fields.addAll(Member.staticsOf(it));
            }
        }
        fields.removeIf(it ->
                !Modifier.isFinal(it.getModifiers()) || !UnrecordedFields.isContainer(it.getType()) || !holdsData(it));
        if (!fields.isEmpty()) {
            GameCode code = new GameCode(classes);
            Set<Symbol> written = new HashSet<>();
            code.apartFrom(code.setUp(any -> true)).forEach(method -> written.addAll(code.writtenBy(method)));
            fields.removeIf(field -> !code.isAmong(field, written));
        }
        return fields;
    }

    /** False for a concurrent or weak collection, and for one of callbacks, assets or tools: those are caches and registries. */
    private static boolean holdsData(Field field) {
        Object value = Member.isOpen(field.getDeclaringClass()) ? Member.read(field, null) : null;
        return value != null
                && (value.getClass().isArray()
                        || Vendor.isCollectionLibrary(value.getClass())
                        || Catalog.isCopiedCollection(value.getClass()))
                && DeclaredTypes.classesIn(field.getGenericType()).stream().allMatch(WrittenConstants::isData);
    }

    private static boolean isData(Class<?> type) {
        if (type.isPrimitive() || Atoms.isAtom(type) || UnrecordedFields.isContainer(type)) {
            return true;
        } else if (Vendor.of(type) == Vendor.JDK) {
            return Number.class.isAssignableFrom(type) || type == UUID.class || type == BitSet.class;
        }
        boolean callback = type.isInterface()
                && Arrays.stream(type.getMethods())
                                .filter(it -> Modifier.isAbstract(it.getModifiers()))
                                .count()
                        == 1;
        return !callback && !UnrecordedFields.isNoState(type);
    }
}
