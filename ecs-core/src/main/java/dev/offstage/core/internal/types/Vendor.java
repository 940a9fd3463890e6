package dev.offstage.core.internal.types;

import dev.offstage.core.internal.platform.Platform;
import java.util.List;

/** Whose class something is. It goes by names, because core depends on few of these libraries. */
public enum Vendor {
    JDK("java.", "javax."),
    KOTLIN("kotlin."),
    ARTEMIS("com.artemis."),
    CONTRIB("net.mostlyoriginal.api.", "net.mostlyoriginal.plugin."),
    LIBGDX("com.badlogic."),
    LWJGL("org.lwjgl."),
    FASTUTIL("it.unimi.dsi.fastutil."),
    JOML("org.joml."),
    KRYO("com.esotericsoftware."),
    OFFSTAGE("dev.offstage.core.", "dev.offstage.history.", "dev.offstage.fidelity.", "dev.offstage.inspector."),
    /** The game, or a library of its choice that Offstage knows nothing about. */
    GAME;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> prefixes;

    Vendor(String... prefixes) {
        this.prefixes = List.of(prefixes);
    }

    /** The vendor of a class. An array is taken for its element. */
    public static Vendor of(Class<?> type) {
        if (type.isArray()) {
            return of(type.getComponentType());
        }
        Vendor vendor = Platform.isJdk(type) ? JDK : of(type.getName());
        return vendor == OFFSTAGE && !isShippedWithOffstage(type) ? GAME : vendor;
    }

    /** The vendor of a class that need not be loaded. */
    public static Vendor of(String className) {
        for (Vendor vendor : values()) {
            if (vendor.prefixes.stream().anyMatch(className::startsWith)) {
                return vendor;
            }
        }
        return GAME;
    }

    /** Tests nest their games' classes in Offstage's packages, where Offstage nests no system or component. */
    private static boolean isShippedWithOffstage(Class<?> type) {
        return type.getEnclosingClass() == null;
    }

    /** Whether the class is one of a library whose collections are ordinary fields and arrays, with cached iterators. */
    public static boolean isCollectionLibrary(Class<?> type) {
        String name = type.getName();
        return name.startsWith("com.artemis.utils")
                || name.startsWith("com.badlogic.gdx.utils")
                || name.startsWith("it.unimi.dsi.fastutil");
    }
}
