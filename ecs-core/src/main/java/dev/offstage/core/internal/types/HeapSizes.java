package dev.offstage.core.internal.types;

import com.artemis.Entity;
import dev.offstage.core.internal.platform.Platform;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Function;

/** The heap that single objects take on HotSpot with compressed references, which is any heap below 32 GB. */
public final class HeapSizes {
    public static final int REFERENCE = 4;
    public static final int ARRAY_HEADER = 16;

    private static final Function<Class<?>, Integer> INSTANCES = Platform.perClass(HeapSizes::ofInstance);

    /** An {@code ArrayList} or one of fastutil's lists, without its array. */
    private static final int LIST = 24;

    private HeapSizes() {}

    public static long ofArray(long length, int width) {
        return (ARRAY_HEADER + length * width + 7) & -8;
    }

    /** Returns the size of an {@code ArrayList} or an {@code IntArrayList} of this capacity. */
    public static long ofList(long capacity) {
        return LIST + ofArray(capacity, REFERENCE);
    }

    /** Returns the sum of {@link #ofInstance} over some classes. */
    public static int ofInstances(Class<?>... types) {
        int bytes = 0;
        for (Class<?> type : types) {
            bytes += ofInstance(type);
        }
        return bytes;
    }

    /** Returns the size of an instance without anything that it refers to. It reflects, so keep the result in a constant. */
    public static int ofInstance(Class<?> type) {
        int bytes = 12;
        for (Field field : Member.fieldsOf(type)) {
            bytes += widthOf(field.getType());
        }
        return (bytes + 7) & -8;
    }

    private static int widthOf(Class<?> type) {
        Primitive primitive = Primitive.of(type);
        return primitive == null ? REFERENCE : primitive.width() / Byte.SIZE;
    }

    /** Without anything that it refers to. */
    public static long of(Object object) {
        Class<?> type = object.getClass();
        return type.isArray()
                ? ofArray(Array.getLength(object), widthOf(type.getComponentType()))
                : INSTANCES.apply(type);
    }

    /** With its parts. Nothing for one that lives on in any case. */
    public static long ofAtom(Object atom) {
        if (atom instanceof String text) {
            return 24 + ofArray(text.length(), isLatin1(text) ? 1 : 2);
        } else if (atom instanceof BigInteger number) {
            return 40 + ofArray(number.bitLength() / Integer.SIZE + 1, Integer.BYTES);
        } else if (atom instanceof BigDecimal number) {
            return 40 + ofAtom(number.unscaledValue());
        } else if (atom instanceof Enum || atom instanceof Entity || atom instanceof Class) {
            return 0;
        }
        // A date or an address is a few objects.
        return atom instanceof Number || atom instanceof Character || atom instanceof Boolean ? of(atom) : 4 * of(atom);
    }

    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return false;
            }
        }
        return true;
    }
}
