package dev.offstage.core.internal.platform;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/** The implementations for a desktop JVM of what differs on Android. The classes that call it say what they mean. */
@NewerApi
final class Jvm {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Jvm() {}

    static boolean isJdk(Class<?> type) {
        return type.getModule().isNamed() && type.getModule().getName().startsWith("java.");
    }

    static boolean isOpen(Class<?> type) {
        return type.getModule().isOpen(type.getPackageName(), Jvm.class.getModule()) || isAllPublic(type);
    }

    /** As JOML's vectors are, whose module opens nothing. Reflection needs no more for such fields. */
    private static boolean isAllPublic(Class<?> type) {
        return !isJdk(type)
                && Modifier.isPublic(type.getModifiers())
                && type.getModule().isExported(type.getPackageName(), Jvm.class.getModule())
                && Arrays.stream(type.getDeclaredFields())
                        .mapToInt(Field::getModifiers)
                        .allMatch(it -> Modifier.isStatic(it) || (Modifier.isPublic(it) && !Modifier.isFinal(it)));
    }

    static @Nullable String closedModuleAdvice(Class<?> type) {
        String module = type.getModule().getName();
        return isOpen(type) || isJdk(type) || module.startsWith("jdk.")
                ? null
                : "is in the module " + module + ", which does not open that package to Offstage: add \"opens "
                        + type.getPackageName() + ";\" to its module-info.java, or run with --add-opens " + module + "/"
                        + type.getPackageName() + "=dev.offstage.core";
    }

    static byte[] classFileOf(Class<?> type) throws IOException {
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return in == null ? new byte[0] : in.readAllBytes();
        }
    }

    static boolean isHidden(Class<?> type) {
        return type.isHidden();
    }

    static Class<?> nestHost(Class<?> type) {
        return type.getNestHost();
    }

    static <T> Function<Class<?>, T> perClass(Function<Class<?>, T> function) {
        return new ClassValue<T>() {
            @Override
            protected T computeValue(Class<?> type) {
                return function.apply(type);
            }
        }::get;
    }

    static <T> List<T> fixedCopy(List<T> elements) {
        return elements.stream().toList();
    }

    /** A thread's own {@code getStackTrace} stops at 1,024 frames. */
    static StackTraceElement[] ownStack() {
        return StackWalker.getInstance()
                .walk(frames ->
                        frames.map(StackWalker.StackFrame::toStackTraceElement).toArray(StackTraceElement[]::new));
    }

    static List<Class<?>> callers() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .distinct()
                        .toList());
    }

    static Checksum crc32c() {
        return new CRC32C();
    }

    static void warn(Class<?> source, String message) {
        System.getLogger(source.getName()).log(System.Logger.Level.WARNING, message);
    }

    static long getLong(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    static void putLong(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    static int mismatch(float[] a, int from, float[] b, int to, int count) {
        return Arrays.mismatch(a, from, from + count, b, to, to + count);
    }

    static int mismatch(double[] a, int from, double[] b, int to, int count) {
        return Arrays.mismatch(a, from, from + count, b, to, to + count);
    }

    static int mismatch(boolean[] a, int from, boolean[] b, int to, int count) {
        return Arrays.mismatch(a, from, from + count, b, to, to + count);
    }

    static int mismatch(byte[] a, int from, byte[] b, int to, int count) {
        return Arrays.mismatch(a, from, from + count, b, to, to + count);
    }

    static int mismatch(short[] a, int from, short[] b, int to, int count) {
        return Arrays.mismatch(a, from, from + count, b, to, to + count);
    }

    static int mismatch(char[] a, int from, char[] b, int to, int count) {
        return Arrays.mismatch(a, from, from + count, b, to, to + count);
    }

    static int mismatch(int[] a, int from, int[] b, int to, int count) {
        return Arrays.mismatch(a, from, from + count, b, to, to + count);
    }

    static int mismatch(long[] a, int from, long[] b, int to, int count) {
        return Arrays.mismatch(a, from, from + count, b, to, to + count);
    }
}
