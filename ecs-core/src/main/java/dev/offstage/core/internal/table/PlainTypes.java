package dev.offstage.core.internal.table;

import com.artemis.Component;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.Kind;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the types that are a game's state from its assets and its machinery, by their declarations. */
public final class PlainTypes {
    private static final List<String> ASSETS =
            List.of("com.badlogic.", "org.lwjgl.", "java.awt.", "javax.", "net.mostlyoriginal.api.event.");
    private static final List<String> VALUES = List.of("com.badlogic.gdx.math", "com.badlogic.gdx.utils");
    private static final List<String> COLORS = List.of("com.badlogic.gdx.graphics.Color", "java.awt.Color");
    private static final List<String> OFFSTAGE =
            List.of("dev.offstage.core.", "dev.offstage.history.", "dev.offstage.fidelity.");

    private final Catalog catalog;

    public PlainTypes(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Whether the class is Artemis's or Offstage's. */
    public static boolean isFramework(Class<?> type) {
        String name = type.getName();
        return name.startsWith("com.artemis.")
                || (type.getEnclosingClass() == null && OFFSTAGE.stream().anyMatch(name::startsWith));
    }

    /** Whether its objects belong to the screen, the speakers, another engine or the framework. */
    public boolean isAsset(Class<?> type) {
        if (catalog.rules().codec(type) != null || type.isEnum() || COLORS.contains(type.getName())) {
            return false;
        }
        boolean handle = isFramework(type)
                && type.getName().startsWith("dev.")
                && catalog.rules().of(type) != Treatment.IMMUTABLE;
        return handle
                || Rules.ancestry(type).stream()
                        .anyMatch(it -> it.getSimpleName().equals("Disposable")
                                || (ASSETS.stream().anyMatch(it.getName()::startsWith)
                                        && !VALUES.contains(Platform.packageOf(it))
                                        && !Platform.packageOf(it).endsWith(".math.collision")));
    }

    /** Whether the type, and all that its declaration leads to, can be copied and is no asset or callback. */
    public boolean isPlain(Type type) {
        return isPlain(type, new HashSet<>());
    }

    private boolean isPlain(Type type, Set<Type> assumed) {
        if (!assumed.add(type)) {
            return true;
        } else if (type instanceof ParameterizedType generic) {
            return isPlain(generic.getRawType(), assumed)
                    && Arrays.stream(generic.getActualTypeArguments()).allMatch(it -> isPlain(it, assumed));
        } else if (type instanceof GenericArrayType array) {
            return isPlain(array.getGenericComponentType(), assumed);
        } else if (type instanceof WildcardType wildcard) {
            return isPlain(wildcard.getUpperBounds()[0], assumed);
        }
        return !(type instanceof Class<?> plain) || isPlainClass(plain, assumed);
    }

    private boolean isPlainClass(Class<?> type, Set<Type> assumed) {
        Treatment treatment = catalog.rules().of(type);
        if (type.isArray()) {
            return isPlain(type.getComponentType(), assumed);
        } else if (type.isPrimitive() || Rules.isInfrastructure(type)) {
            return true;
        } else if (isAsset(type)
                || isCallback(type)
                || treatment == Treatment.DERIVED
                || treatment == Treatment.FOREIGN) {
            return false;
        } else if (treatment != Treatment.COPIED || Component.class.isAssignableFrom(type) || type.isInterface()) {
            return true;
        }
        Kind kind = catalog.kindOf(type);
        if (kind instanceof Kind.Mutable mutable && !Vendor.isCollectionLibrary(type)) {
            return mutable.shape().references().stream()
                    .allMatch(it -> (it.treatment() != Treatment.COPIED && !isAsset(it.type()))
                            || isPlain(it.field().getGenericType(), assumed));
        }
        return !(kind instanceof Kind.Unsupported) || Modifier.isAbstract(type.getModifiers());
    }

    private static boolean isCallback(Class<?> type) {
        return type.isAnnotationPresent(FunctionalInterface.class)
                || type.getName().startsWith("kotlin.jvm.functions.");
    }
}
