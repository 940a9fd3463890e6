package dev.offstage.core.internal.table;

import com.artemis.Component;
import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.Catalog;
import dev.offstage.core.internal.shape.ValueKind;
import dev.offstage.core.internal.types.DeclaredTypes;
import dev.offstage.core.internal.types.Rules;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells by their declarations which types {@code trackSystems} and {@code trackStatics} take. Digests depend on the answer,
 * so it never changes. What is not taken may still rewind as {@link UndeclaredState}.
 */
public final class TrackableTypes {
    private static final List<String> ASSETS =
            List.of("com.badlogic.", "org.lwjgl.", "java.awt.", "javax.", "net.mostlyoriginal.api.event.");
    private static final List<String> VALUES = List.of("com.badlogic.gdx.math", "com.badlogic.gdx.utils");
    private static final List<String> COLORS = List.of("com.badlogic.gdx.graphics.Color", "java.awt.Color");

    private final Catalog catalog;

    public TrackableTypes(Catalog catalog) {
        this.catalog = catalog;
    }

    /** Whether its objects belong to the screen, the speakers, another engine or the framework. */
    boolean isAsset(Class<?> type) {
        if (catalog.rules().codec(type) != null || type.isEnum() || COLORS.contains(type.getName())) {
            return false;
        }
        boolean handle = !type.isArray()
                && Vendor.of(type) == Vendor.OFFSTAGE
                && catalog.rules().of(type) != Treatment.IMMUTABLE;
        return handle
                || DeclaredTypes.ancestry(type).stream()
                        .anyMatch(it -> it.getSimpleName().equals("Disposable")
                                || (ASSETS.stream().anyMatch(it.getName()::startsWith)
                                        && !VALUES.contains(Platform.packageOf(it))
                                        && !Platform.packageOf(it).endsWith(".math.collision")));
    }

    /** Whether the type, and all that its declaration leads to, can be copied and is no asset or callback. */
    public boolean isTrackable(Type type) {
        return isTrackable(type, new HashSet<>());
    }

    private boolean isTrackable(Type declared, Set<Class<?>> assumed) {
        return DeclaredTypes.classesIn(declared).stream()
                .allMatch(type -> !assumed.add(type) || isTrackableClass(type, assumed));
    }

    private boolean isTrackableClass(Class<?> type, Set<Class<?>> assumed) {
        Treatment treatment = catalog.rules().of(type);
        if (type.isPrimitive() || Rules.isInfrastructure(type)) {
            return true;
        } else if (isAsset(type)
                || isCallback(type)
                || treatment == Treatment.DERIVED
                || treatment == Treatment.FOREIGN) {
            return false;
        } else if (treatment != Treatment.COPIED || Component.class.isAssignableFrom(type) || type.isInterface()) {
            return true;
        }
        ValueKind kind = catalog.kindOf(type);
        if (kind instanceof ValueKind.Mutable mutable && !Vendor.isCollectionLibrary(type)) {
            return mutable.shape().references().stream()
                    .allMatch(it -> (it.treatment() != Treatment.COPIED && !isAsset(it.type()))
                            || isTrackable(it.field().getGenericType(), assumed));
        }
        return !(kind instanceof ValueKind.Unsupported) || Modifier.isAbstract(type.getModifiers());
    }

    private static boolean isCallback(Class<?> type) {
        return type.isAnnotationPresent(FunctionalInterface.class)
                || type.getName().startsWith("kotlin.jvm.functions.");
    }
}
