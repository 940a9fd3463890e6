package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.types.Primitive;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array. The bits are its length. */
public final class ArrayShape extends ValueShape {
    private final @Nullable Primitive element;

    ArrayShape(Class<?> type) {
        super(type);
        element = Primitive.of(type.getComponentType());
    }

    @Override
    void read(Object array, Parts out) {
        int length = Array.getLength(array);
        out.bits(length);
        out.content(array, length);
    }

    @Override
    public @Nullable Primitive elementType() {
        return element;
    }

    @Override
    public boolean fits(Object live, long[] bits, int children) {
        return live.getClass() == type && Array.getLength(live) == bits[0];
    }

    @Override
    public Object blank(long[] bits, int children) {
        return Array.newInstance(type.getComponentType(), (int) bits[0]);
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        Object array = requireNonNull(target);
        if (element == null) {
            System.arraycopy(children, 0, array, 0, children.length);
        } else {
            for (int i = 0; i < bits[0]; i++) {
                element.set(array, i, element.unpack(bits, 1, i));
            }
        }
        return array;
    }

    @Override
    public void visitBits(long[] bits, BitVisitor visitor) {
        visitor.visit("length", 0, Primitive.INT, bits[0], false);
        visitElements(element, bits, 1, (int) bits[0], visitor);
    }

    static void visitElements(@Nullable Primitive element, long[] bits, int start, int length, BitVisitor visitor) {
        for (int i = 0; element != null && i < length; i++) {
            visitor.visit(null, i, element, element.unpack(bits, start, i) & (-1L >>> -element.width()), false);
        }
    }

    @Override
    public void checkSaved(long[] bits, int children) {
        require(bits[0] >= 0 && bits[0] <= Integer.MAX_VALUE);
        require(element == null ? children == bits[0] : bits.length == 1 + element.words(bits[0]));
    }
}
