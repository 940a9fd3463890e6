package dev.offstage.core.internal.engine.value;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the objects of one class are taken apart into bits and children, and put together again. */
public abstract class ValueShape {
    /** Receives the primitive parts of a node. */
    public interface BitVisitor {
        /** The name is null for an element, which is known by its index. */
        void visit(@Nullable String name, int index, Primitive type, long bits, boolean entityId);
    }

    /** Past this, a saved capacity is taken for damage. */
    static final int MAX_SPARE_CAPACITY = 1 << 20;

    public final Class<?> type;

    /** Whether a restore must not bring back the object that was copied, because it may have been reused. */
    boolean pooled;

    ValueShape(Class<?> type) {
        this.type = type;
    }

    abstract void read(Object object, Parts out);

    /** Appends what an object keeps for life, and so only a new one needs. */
    void readSettings(Object object, Parts out) {}

    /** The fields that hold children. */
    public List<Member> references() {
        return List.of();
    }

    /** One level of an object. The node's children are the live objects. */
    public final Node takeApart(Object object) {
        Parts parts = new Parts();
        read(object, parts);
        readSettings(object, parts);
        return new Node(
                this,
                null,
                Arrays.copyOf(parts.bits, parts.bitCount),
                Arrays.copyOf(parts.children, parts.childCount),
                0);
    }

    /** A new object for {@link #write} to fill, or null where the object can only be built from its children. */
    public abstract @Nullable Object blank(Node node);

    /** Fills the target, or builds the object where {@link #blank} gives none. The children are live objects. */
    public abstract Object write(@Nullable Object target, long[] bits, @Nullable Object[] children);

    /** Visits the bits that are part of the value, which capacities are not. */
    public abstract void visitBits(long[] bits, BitVisitor visitor);

    /** Whether {@link #write} can fill this object. */
    boolean fits(Object live, Node node) {
        return live.getClass() == type;
    }

    /** Whether the object cannot be changed, only what it refers to. */
    public boolean isFixed() {
        return false;
    }

    /** The field that holds a child, or null for an element. */
    public @Nullable Member member(int child) {
        return null;
    }

    /** Where the order of the children is not part of the value: how many of them make an entry. Otherwise 0. */
    int unorderedEntry() {
        return 0;
    }

    /** The child as a step of a path, such as {@code .speed} or {@code [2]}. */
    public final String step(int child) {
        Member member = member(child);
        return member == null ? "[" + child + "]" : "." + member.name();
    }

    /** Guards against a saved node that asks for far more memory than the file holds. */
    public void checkSaved(long[] bits, int children) {}

    static void require(boolean sound) {
        if (!sound) {
            throw new IllegalArgumentException("a length or capacity is out of range");
        }
    }
}
