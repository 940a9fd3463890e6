package dev.offstage.core.internal.save.format;

import dev.offstage.core.internal.graph.Leaves;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.Refusal;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Fits a saved value to the type that its field has now, where that loses nothing. */
final class Conversions {
    private Conversions() {}

    static @Nullable Object fit(@Nullable Object value, Class<?> type) {
        Primitive primitive = type.isPrimitive() ? Primitive.of(type) : Primitive.ofBox(type);
        if (value == null ? !type.isPrimitive() : type.isInstance(value)) {
            return value;
        } else if (value != null && primitive != null) {
            Object number = number(value, primitive);
            if (number != null) {
                return number;
            }
        } else if (value instanceof String name && type.isEnum()) {
            return constant(type, name);
        } else if (value != null && value.getClass().isArray() && type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), Array.getLength(value));
            for (int i = 0; i < Array.getLength(value); i++) {
                Array.set(array, i, fit(Array.get(value, i), type.getComponentType()));
            }
            return array;
        }
        String was = value == null || Leaves.isAtom(value)
                ? "" + value
                : "a " + value.getClass().getSimpleName();
        throw new Refusal(
                "was saved as " + was + ", which a " + type.getSimpleName() + " cannot hold: add a migration");
    }

    static Object constant(Class<?> type, String name) {
        for (Object constant : type.getEnumConstants()) {
            if (((Enum<?>) constant).name().equals(name)) {
                return constant;
            }
        }
        throw new Refusal("was saved as " + name + ", which " + type.getSimpleName()
                + " no longer has: say what became of it with renameConstant or dropConstant in Saves.Builder.update");
    }

    /** Null if it would change. */
    private static @Nullable Object number(Object value, Primitive type) {
        if (Primitive.ofBox(value.getClass()) == type) {
            return value;
        }
        Object source = value instanceof Character letter ? Integer.valueOf(letter) : value;
        if (!(source instanceof Number from) || Primitive.ofBox(source.getClass()) == null) {
            return null;
        }
        Object converted = switch (type) {
            case BOOLEAN, CHAR -> null;
            case FLOAT -> Float.valueOf(from.floatValue());
            case DOUBLE -> Double.valueOf(from.doubleValue());
            default -> type.box(from.longValue());
        };
        return converted instanceof Number to && same(from, to) ? to : null;
    }

    private static boolean same(Number a, Number b) {
        if (!Double.isFinite(a.doubleValue()) || !Double.isFinite(b.doubleValue())) {
            return Double.compare(a.doubleValue(), b.doubleValue()) == 0;
        }
        return exactly(a).compareTo(exactly(b)) == 0;
    }

    private static BigDecimal exactly(Number number) {
        return number instanceof Long whole ? BigDecimal.valueOf(whole) : new BigDecimal(number.doubleValue());
    }
}
