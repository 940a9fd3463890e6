package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An array with a size, such as Artemis's {@code IntBag} or libGDX's {@code Array}. The stale slots past the size are
 * not part of the value. The bits are capacity, size and the other primitive fields; an array of
 * objects has its element type as the last child.
 */
public final class SizedShape extends ValueShape {
    private final Member array;
    private final Member size;
    private final Member[] flags;
    private final @Nullable Primitive element;
    private final Instances instances;

    SizedShape(Class<?> type, List<Member> members, Instances instances) {
        super(type);
        this.instances = instances;
        array = members.stream()
                .filter(it -> it.primitive() == null)
                .findFirst()
                .orElseThrow();
        size = members.stream().filter(SizedShape::isSize).findFirst().orElseThrow();
        flags = members.stream().filter(it -> it != array && it != size).toArray(Member[]::new);
        element = Primitive.of(array.type().getComponentType());
    }

    static boolean describes(List<Member> members) {
        List<Member> references =
                members.stream().filter(it -> it.primitive() == null).collect(toList());
        return references.size() == 1
                && references.get(0).type().isArray()
                && List.of("data", "items", "a").contains(references.get(0).name())
                && members.stream().anyMatch(SizedShape::isSize);
    }

    private static boolean isSize(Member member) {
        return member.name().equals("size") && member.type() == int.class;
    }

    /** What is recorded of the array's size. A restore has to give that back too, or the list would seem to have changed. */
    private static int capacity(Object elements, int length) {
        return Math.min(Array.getLength(elements), length + MAX_SPARE_CAPACITY);
    }

    @Override
    void read(Object object, Parts out) {
        Object elements = requireNonNull(array.get(object));
        int length = (int) size.getBits(object);
        out.bits(capacity(elements, length));
        out.bits(length);
        for (Member flag : flags) {
            out.bits(flag.getBits(object));
        }
        out.content(elements, length);
        if (element == null) {
            out.child(elements.getClass().getComponentType());
        }
    }

    @Override
    public @Nullable Primitive elementType() {
        return element;
    }

    @Override
    public long innerBytes(Object object) {
        return HeapSizes.of(requireNonNull(array.get(object)));
    }

    @Override
    public Object blank(long[] bits, int children) {
        return instances.create(type);
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        Object object = requireNonNull(target);
        int length = (int) bits[1];
        Class<?> elementType = element == null ? (Class<?>) requireNonNull(children[length]) : element.type();
        Object elements = array.get(object);
        if (elements == null
                || capacity(elements, length) != bits[0]
                || elements.getClass().getComponentType() != elementType) {
            elements = Array.newInstance(elementType, (int) bits[0]);
            array.set(object, elements);
        }
        if (element == null) {
            Arrays.fill((Object[]) elements, null);
            System.arraycopy(children, 0, elements, 0, length);
        } else {
            // Also what lies between the two sizes, which a bag used as a sparse map would find again.
            for (int i = Math.max(length, (int) size.getBits(object)) - 1; i >= 0; i--) {
                if (i < Array.getLength(elements)) {
                    element.set(elements, i, i < length ? element.unpack(bits, 2 + flags.length, i) : 0);
                }
            }
        }
        size.setBits(object, length);
        for (int i = 0; i < flags.length; i++) {
            flags[i].setBits(object, bits[2 + i]);
        }
        return object;
    }

    @Override
    public void visitBits(long[] bits, BitVisitor visitor) {
        visitor.visit("size", 0, Primitive.INT, bits[1], false);
        for (int i = 0; i < flags.length; i++) {
            visitor.visit(flags[i].name(), i, requireNonNull(flags[i].primitive()), bits[2 + i], false);
        }
        ArrayShape.visitElements(element, bits, 2 + flags.length, (int) bits[1], visitor);
    }

    @Override
    public void checkSaved(long[] bits, int children) {
        require(bits[1] >= 0 && bits[1] <= bits[0] && bits[0] - bits[1] <= MAX_SPARE_CAPACITY);
        require(bits[0] <= Integer.MAX_VALUE);
        require(element == null ? children == bits[1] + 1 : bits.length == 2 + flags.length + element.words(bits[1]));
    }
}
