package dev.offstage.core.internal.classes;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.types.Member;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/** Whether a class has run its static initializer, which reading one of its static fields would make it do. */
public enum Initialization {
    DONE,
    NOT_YET,
    /** Android, and Java 22 and later, do not tell. */
    UNKNOWN;

    private static final @Nullable MethodHandle IS_PENDING = Platform.PORTABLE ? null : probe();

    /** By reflection, because javac warns at any mention of the class. */
    private static @Nullable MethodHandle probe() {
        try {
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            return MethodHandles.lookup()
                    .findVirtual(unsafe, "shouldBeInitialized", MethodType.methodType(boolean.class, Class.class))
                    .bindTo(Member.read(unsafe.getDeclaredField("theUnsafe"), null));
        } catch (ReflectiveOperationException removed) {
            return null;
        }
    }

    public static Initialization of(Class<?> type) {
        try {
            return IS_PENDING == null ? UNKNOWN : (boolean) IS_PENDING.invokeExact(type) ? NOT_YET : DONE;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
