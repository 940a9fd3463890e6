package dev.offstage.core.internal.platform;

import dev.offstage.OffstageException;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.logging.Logger;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** Answers the questions about classes and the runtime that a JVM and Android answer differently. */
public final class Platform {
    /** Whether this is Android, or a JVM that {@code -Doffstage.portable=true} tells to do as Android does. */
    public static final boolean PORTABLE =
            "Dalvik".equals(System.getProperty("java.vm.name")) || Boolean.getBoolean("offstage.portable");

    private Platform() {}

    /** Whether the class comes with the runtime. An array is taken for its element. */
    public static boolean isJdk(Class<?> type) {
        if (!PORTABLE) {
            return Jvm.isJdk(type);
        }
        ClassLoader loader = type.getClassLoader();
        return loader == null
                || loader.equals(Object.class.getClassLoader())
                || type.getName().startsWith("java.");
    }

    /** Whether reflection may open the fields that this class declares. */
    public static boolean isOpen(Class<?> type) {
        return PORTABLE ? !isJdk(type) : Jvm.isOpen(type);
    }

    /** If the class is in a module of the game's that does not open its package, a sentence's end that says so. */
    public static @Nullable String closedModuleAdvice(Class<?> type) {
        return PORTABLE ? null : Jvm.closedModuleAdvice(type);
    }

    /** For an open field that could not be set. */
    public static OffstageException finalFieldDenied(Field field, IllegalAccessException cause) {
        return new OffstageException(
                "This JVM does not let Offstage write " + field
                        + ". Start it with --enable-final-field-mutation=ALL-UNNAMED, or on the module path with =dev.offstage.core.",
                cause);
    }

    /** Whether the class may inherit fields that reflection does not even list, as Android's does not. */
    public static boolean inheritsUnlisted(Class<?> type) {
        Class<?> base = type.getSuperclass();
        return PORTABLE
                && base != null
                && base != Object.class
                && ((isJdk(base) && !Modifier.isAbstract(base.getModifiers())) || inheritsUnlisted(base));
    }

    /** Empty for a class that has no file, as none has on Android. */
    public static byte[] classFileOf(Class<?> type) throws IOException {
        return PORTABLE ? new byte[0] : Jvm.classFileOf(type);
    }

    /** Opens a field or a constructor, and says whether it could. */
    public static boolean tryOpen(AccessibleObject member) {
        try {
            member.setAccessible(true);
            return true;
        } catch (RuntimeException closed) {
            return false;
        }
    }

    /** D8 makes a synthetic class of a lambda. So does Kotlin of a wrapper around one, which is an object anywhere. */
    public static boolean isLambda(Class<?> type) {
        return PORTABLE
                ? type.isSynthetic()
                        && type.getSuperclass() == Object.class
                        && !type.getName().contains("$sam$")
                : Jvm.isHidden(type);
    }

    /** Whether a lambda's class is an ordinary one. Only a JVM's hidden classes have a slash in their names. */
    public static boolean isDesugaredLambda(Class<?> lambda) {
        return !lambda.getName().contains("/");
    }

    /** The class in whose source a lambda stands. The lambda's own, if a shrinker has hidden that. */
    public static Class<?> hostOf(Class<?> lambda) {
        if (!PORTABLE) {
            return Jvm.nestHost(lambda);
        }
        try {
            return Class.forName(lambda.getName().replaceFirst("\\$.*", ""), false, lambda.getClassLoader());
        } catch (ClassNotFoundException renamed) {
            return lambda;
        }
    }

    public static boolean isRecord(Class<?> type) {
        return superclassOf(type).equals("java.lang.Record") || isDesugaredRecord(type);
    }

    /** D8 makes an ordinary class of a record, and gives it a superclass of its own. */
    public static boolean isDesugaredRecord(Class<?> type) {
        return superclassOf(type).equals("com.android.tools.r8.RecordTag");
    }

    private static String superclassOf(Class<?> type) {
        Class<?> base = type.getSuperclass();
        return base == null ? "" : base.getName();
    }

    /** Of an array, its element's. */
    public static String packageOf(Class<?> type) {
        if (type.isArray()) {
            return packageOf(type.getComponentType());
        }
        String name = type.getName();
        return type.isPrimitive() ? "java.lang" : name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    /** Remembers a function's value for each class, for all threads. On a JVM that lets the class be unloaded. */
    public static <T> Function<Class<?>, T> perClass(Function<Class<?>, T> function) {
        if (!PORTABLE) {
            return Jvm.perClass(function);
        }
        Map<Class<?>, T> values = new ConcurrentHashMap<>();
        return type -> values.computeIfAbsent(type, function);
    }

    /** An unchangeable copy of the kind that {@code List.of} returns, which may hold null. */
    public static <T> List<T> fixedCopy(List<T> elements) {
        return PORTABLE ? Collections.unmodifiableList(new ArrayList<>(elements)) : Jvm.fixedCopy(elements);
    }

    /** All of a thread's frames. */
    public static StackTraceElement[] stackOf(Thread thread) {
        return PORTABLE || !thread.equals(Thread.currentThread()) ? thread.getStackTrace() : Jvm.ownStack();
    }

    /** The classes whose methods are under way on this thread. None on Android, which has one loader and no class files. */
    public static List<Class<?>> callers() {
        return PORTABLE ? Collections.emptyList() : Jvm.callers();
    }

    public static Checksum crc32c() {
        return PORTABLE ? new PortableCrc32c() : Jvm.crc32c();
    }

    /** Logs a warning under the name of a class. */
    public static void warn(Class<?> source, String message) {
        if (PORTABLE) {
            Logger.getLogger(source.getName()).warning(message);
        } else {
            Jvm.warn(source, message);
        }
    }
}
