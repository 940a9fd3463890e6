package dev.offstage.core.internal.types;

import dev.offstage.core.internal.platform.Platform;
import java.util.List;
import java.util.function.Function;

/** The library that a class belongs to, if any. It goes by names, because core depends on few of these libraries. */
public enum Vendor {
    JDK("java.", "javax."),
    KOTLIN("kotlin."),
    ARTEMIS("com.artemis."),
    CONTRIB("net.mostlyoriginal.api."),
    LIBGDX("com.badlogic."),
    LWJGL("org.lwjgl."),
    FASTUTIL("it.unimi.dsi.fastutil."),
    JOML("org.joml."),
    KRYO("com.esotericsoftware."),
    OFFSTAGE("dev.offstage.core.", "dev.offstage.history.", "dev.offstage.fidelity.", "dev.offstage.inspector."),
    /** The game, or a library of its choice that Offstage knows nothing about. */
    GAME;

    private static final Function<Class<?>, Vendor> OF_CLASS = Platform.perClass(Vendor::classify);

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> prefixes;

    Vendor(String... prefixes) {
        this.prefixes = List.of(prefixes);
    }

    /** The vendor of a class. An array is taken for its element. */
    public static Vendor of(Class<?> type) {
        return type.isArray() ? of(type.getComponentType()) : OF_CLASS.apply(type);
    }

    private static Vendor classify(Class<?> type) {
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

    /** A game of Offstage's own tests lives in its packages, but nested in a test class. */
    private static boolean isShippedWithOffstage(Class<?> type) {
        return type.getEnclosingClass() == null;
    }

    /** Whether the class is Artemis's or Offstage's. */
    public static boolean isFramework(Class<?> type) {
        Vendor vendor = of(type);
        return !type.isArray() && (vendor == ARTEMIS || vendor == OFFSTAGE);
    }

    /** The first two parts of the name of a class's package, which all of one game's or library's classes share. */
    public static String rootOf(String className) {
        int second = className.indexOf('.', className.indexOf('.') + 1);
        return className.substring(0, Math.max(0, second < 0 ? className.lastIndexOf('.') : second));
    }

    /** Whether the class is one of a library whose collections are ordinary fields and arrays, with cached iterators. */
    public static boolean isCollectionLibrary(Class<?> type) {
        String name = type.getName();
        return name.startsWith("com.artemis.utils")
                || name.startsWith("com.badlogic.gdx.utils")
                || name.startsWith("it.unimi.dsi.fastutil");
    }
}
