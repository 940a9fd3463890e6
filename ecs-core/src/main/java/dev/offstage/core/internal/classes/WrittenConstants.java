package dev.offstage.core.internal.classes;

import com.artemis.BaseSystem;
import dev.offstage.core.internal.classes.ConstantPool.Symbol;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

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
        fields.removeIf(it -> !Modifier.isFinal(it.getModifiers()) || !UnrecordedFields.isContainer(it.getType()));
        if (!fields.isEmpty()) {
            GameCode code = new GameCode(classes);
            Set<Symbol> written = new HashSet<>();
            code.apartFrom(code.setUp(any -> true)).forEach(method -> written.addAll(code.writtenBy(method)));
            fields.removeIf(field -> !code.isAmong(field, written));
        }
        return fields;
    }
}
