package dev.offstage.core.internal.types;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.utils.ImmutableBag;
import dev.offstage.core.internal.platform.Platform;
import java.io.Closeable;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;

/** Recognises by their classes the objects that are not game state: assets, and connections to the screen and the outside. */
public final class Machinery {
    private static final String GDX = "com.badlogic.gdx";
    private static final String PHYSICS = GDX + ".physics.";
    private static final String DISPOSABLE = GDX + ".utils.Disposable";

    /** The parts of a physics engine that hold no moving state of their own. */
    private static final List<String> PHYSICS_ASSETS =
            List.of(PHYSICS + "box2d.World", PHYSICS + "box2d.Shape", PHYSICS + "box2d.Box2DDebugRenderer");

    /** The starts of the names of machinery. */
    private static final List<String> PREFIXES = List.of(
            GDX + ".assets.",
            GDX + ".audio.",
            GDX + ".backends.",
            GDX + ".controllers.",
            GDX + ".files.",
            GDX + ".graphics.",
            GDX + ".input.",
            GDX + ".maps.",
            GDX + ".net.",
            GDX + ".scenes.",
            GDX + ".utils.async.",
            GDX + ".utils.viewport.",
            GDX + ".utils.I18NBundle",
            GDX + ".utils.Logger",
            GDX + ".utils.PerformanceCounter",
            GDX + ".utils.Timer",
            "android.",
            "box2dLight.",
            "com.fasterxml.",
            "com.google.common.eventbus.",
            "com.google.gson.",
            "com.google.inject.",
            "imgui.",
            "io.netty.",
            "java.awt.",
            "java.lang.Thread",
            "java.net.",
            "java.nio.",
            "java.util.concurrent.locks.",
            "java.util.logging.",
            "javafx.",
            "javax.",
            "kotlinx.coroutines.",
            "net.mostlyoriginal.api.SingletonPlugin",
            "net.mostlyoriginal.api.event.",
            "net.mostlyoriginal.api.plugin.extendedcomponentmapper.",
            "net.mostlyoriginal.plugin.profiler.",
            "org.apache.logging.",
            "org.lwjgl.",
            "org.slf4j.");

    /** Readers and writers among libGDX's values, whose nested types are not machinery. */
    private static final List<String> TOOLS =
            List.of(GDX + ".utils.Json", GDX + ".utils.JsonReader", GDX + ".utils.XmlReader");

    /** Values that live in those packages. */
    private static final List<String> VALUES = List.of(
            GDX + ".graphics.Camera",
            GDX + ".graphics.Color",
            GDX + ".graphics.g2d.Animation",
            GDX + ".graphics.g2d.TextureRegion",
            "java.awt.Color",
            "java.awt.Rectangle",
            "java.awt.geom.Point2D",
            "java.awt.geom.RectangularShape");

    /** An object with one of these in a field runs the game or talks to the outside, and is not played with. */
    private static final List<String> SHELL_FIELDS = List.of(
            "dev.offstage.history.Timeline",
            "dev.offstage.history.playback.Playhead",
            "dev.offstage.history.save.ReplayRecorder",
            "dev.offstage.history.save.Saves",
            "java.net.DatagramSocket",
            "java.net.ServerSocket",
            "java.net.Socket",
            "java.nio.channels.DatagramChannel",
            "java.nio.channels.SocketChannel");

    private static final Function<Class<?>, Boolean> IS_MACHINERY = Platform.perClass(Machinery::classify);

    private Machinery() {}

    /** Whether the class is one of libGDX's disposables, other than a physics body, or extends one. */
    public static boolean isAsset(Class<?> type) {
        List<Class<?>> ancestry = DeclaredTypes.ancestry(type);
        return hasAncestor(ancestry, PHYSICS_ASSETS)
                || (!isPhysics(type)
                        && ancestry.stream()
                                .anyMatch(it -> Vendor.of(it.getName()) == Vendor.LIBGDX
                                        && !it.getName().equals(DISPOSABLE)
                                        && isDisposable(it)));
    }

    public static boolean isDisposable(Class<?> type) {
        return hasAncestor(DeclaredTypes.ancestry(type), List.of(DISPOSABLE));
    }

    /** Whether it is or extends a class of one of libGDX's physics engines. A listener is not. */
    public static boolean isPhysics(Class<?> type) {
        return DeclaredTypes.ancestry(type).stream()
                .anyMatch(it -> !it.isInterface() && it.getName().startsWith(PHYSICS));
    }

    /** Whether it is an interface through which the outside hears of the game. Who listens is no part of the game. */
    public static boolean isListener(Class<?> type) {
        return type.isInterface() && type.getSimpleName().matches(".*(Listener|Observer)");
    }

    /** Whether its objects are left alone where a system holds them: screens, input, threads, streams and the like. */
    public static boolean isMachinery(Class<?> type) {
        return IS_MACHINERY.apply(type);
    }

    /** Whether it is a library's machinery, or talks to other threads, so that its fields say nothing about the game. */
    public static boolean isForeignMachinery(Class<?> type) {
        return hasPrefix(type) || isChannel(type) || Thread.class.isAssignableFrom(type);
    }

    private static boolean classify(Class<?> type) {
        if (type.isArray() || type.isPrimitive() || Atoms.isAtom(type) || Component.class.isAssignableFrom(type)) {
            return false;
        } else if (BaseSystem.class.isAssignableFrom(type)) {
            return Vendor.of(type) != Vendor.GAME && hasPrefix(type);
        }
        List<Class<?>> ancestry = DeclaredTypes.ancestry(type);
        if (hasAncestor(ancestry, VALUES) || isAsset(type)) {
            return false;
        }
        return isFrameworkHandle(type)
                || isChannel(type)
                || ancestry.stream().anyMatch(Machinery::hasPrefix)
                || isLibGdxs(type)
                || hasAncestor(ancestry, TOOLS)
                || (Member.isOpen(type) && isShell(type));
    }

    /** Also true for a class whose fields cannot be listed, because they need a library that the game does without. */
    private static boolean isShell(Class<?> type) {
        try {
            return classesHeldBy(type).anyMatch(held -> SHELL_FIELDS.contains(held.getName())) || isDriver(type);
        } catch (NoClassDefFoundError | TypeNotPresentException optionalDependency) {
            return true;
        }
    }

    /** Whether it holds the world and, in a part of its own, the timeline or the saves. One that holds a driver is none. */
    private static boolean isDriver(Class<?> type) {
        return holdsWorld(type)
                && classesHeldBy(type)
                        .filter(part -> Vendor.of(part) == Vendor.GAME
                                && Member.isOpen(part)
                                && !BaseSystem.class.isAssignableFrom(part)
                                && !holdsWorld(part)
                                && !isLibGdxs(part))
                        .flatMap(Machinery::classesHeldBy)
                        .anyMatch(held -> Vendor.of(held) == Vendor.OFFSTAGE && SHELL_FIELDS.contains(held.getName()));
    }

    private static boolean holdsWorld(Class<?> type) {
        return classesHeldBy(type).anyMatch(World.class::isAssignableFrom);
    }

    private static Stream<Class<?>> classesHeldBy(Class<?> type) {
        return Member.fieldsOf(type).stream()
                .flatMap(field -> DeclaredTypes.classesIn(field.getGenericType()).stream());
    }

    /** Whether it implements one of libGDX's main interfaces, as a screen or an input handler does. */
    private static boolean isLibGdxs(Class<?> type) {
        return DeclaredTypes.ancestry(type).stream()
                .anyMatch(it -> Platform.packageOf(it).equals(GDX));
    }

    private static boolean isFrameworkHandle(Class<?> type) {
        return switch (Vendor.of(type)) {
            case ARTEMIS -> type == ImmutableBag.class || !Vendor.isCollectionLibrary(type);
            case OFFSTAGE -> !type.isInterface() && !Platform.isLambda(type);
            case KRYO -> true;
            default -> false;
        };
    }

    /** Whether other threads or machines talk to the game through it. */
    private static boolean isChannel(Class<?> type) {
        return Closeable.class.isAssignableFrom(type)
                || Executor.class.isAssignableFrom(type)
                || Future.class.isAssignableFrom(type)
                || (Queue.class.isAssignableFrom(type)
                        && DeclaredTypes.ancestry(type).stream()
                                .anyMatch(it -> it.getName().startsWith("java.util.concurrent.")));
    }

    private static boolean hasPrefix(Class<?> type) {
        return PREFIXES.stream().anyMatch(type.getName()::startsWith);
    }

    private static boolean hasAncestor(List<Class<?>> ancestry, List<String> names) {
        return ancestry.stream().anyMatch(it -> names.contains(it.getName()));
    }
}
