package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Primitive;
import dev.offstage.core.internal.types.SavedNames;
import dev.offstage.core.internal.types.Treatment;
import dev.offstage.core.internal.types.Vendor;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the objects of one class are taken apart into bits, primitive elements and children, and put together again.
 * Wherever a method takes or returns bits for {@link #write}, the elements are packed after them.
 */
public abstract class ValueShape {
    /** Receives the primitive parts of a node. */
    public interface BitVisitor {
        /** The name is null for an element, which is known by its index. */
        void visit(@Nullable String name, int index, Primitive type, long bits, boolean entityId);
    }

    /** One level of an object. The children are the live objects. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Content(long[] bits, @Nullable Object[] children) {}

    /** Past this, a saved capacity is taken for damage. */
    static final int MAX_SPARE_CAPACITY = 1 << 20;

    public final Class<?> type;

    /** Whether a restore must not bring back the object that was copied, because it may have been reused. */
    public boolean pooled;

    ValueShape(Class<?> type) {
        this.type = type;
    }

    abstract void read(Object object, Parts out);

    /** Appends what an object keeps for life, and so only a new one needs. */
    void readSettings(Object object, Parts out) {}

    /** Whether {@link #takeApart} finds out more than a graph holds. */
    public boolean hasSettings() {
        return false;
    }

    /** The same for one object, where that is quicker to tell than to take it apart. */
    public boolean hasSettings(Object object) {
        return hasSettings();
    }

    /**
     * Refuses a container that has changed in a way that a restore could not take back.
     *
     * @param stays whether a restore has to write into this very object, and cannot put another in its place
     */
    public void requireRestorable(Object container, long[] earlierBits, long[] bits, boolean stays) {}

    /** As {@link #write}, but a sorted collection gets exactly this order. That may take a new object. */
    public Object restore(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        return write(target, bits, children);
    }

    /** Whether {@link #restore} looks at what it puts in, which then has to be complete. */
    public boolean readsKeysToRestore() {
        return true;
    }

    /** What the digest calls its objects. It is the same in every run. */
    public String name() {
        return SavedNames.of(type);
    }

    /** The fields that hold children. */
    public List<Member> references() {
        return List.of();
    }

    /** The type of its elements, if those are primitives. */
    public @Nullable Primitive elementType() {
        return null;
    }

    public final Content takeApart(Object object) {
        Parts parts = new Parts().read(this, object, Parts.NO_BITS);
        readSettings(object, parts);
        Primitive element = elementType();
        long[] bits = Arrays.copyOf(
                parts.bits, parts.bitCount + (element == null ? 0 : (int) element.words(parts.elementCount)));
        if (element != null) {
            element.pack(parts.elements, parts.elementCount, bits, parts.bitCount);
        }
        return new Content(bits, Arrays.copyOf(parts.children, parts.childCount));
    }

    /** A new object for {@link #write} to fill, or null where the object can only be built from its children. */
    public abstract @Nullable Object blank(long[] bits, int children);

    /** Fills the target, or builds the object where {@link #blank} returns none. The children are live objects. */
    public abstract Object write(@Nullable Object target, long[] bits, @Nullable Object[] children);

    /** Visits the bits that are part of the value, which capacities are not. */
    public abstract void visitBits(long[] bits, BitVisitor visitor);

    /** Whether a load may write what it has built as one object into the other. */
    public final boolean canTakePlaceOf(Object existing, Object built) {
        return existing.getClass() == type
                && built.getClass() == type
                && (!(this instanceof ArrayShape) || Array.getLength(existing) == Array.getLength(built))
                && (!(existing instanceof List<?> list && type.getEnclosingClass() == Arrays.class)
                        || list.size() == ((List<?>) built).size());
    }

    /** Whether {@link #write} can fill this object. */
    public boolean fits(Object live, long[] bits, int children) {
        return live.getClass() == type;
    }

    /** Whether nothing but its elements can need writing. The parts are left holding the object. */
    public final boolean holds(Object live, long[] bits, @Nullable Object[] children, Parts parts) {
        return parts.read(this, live, Parts.NO_BITS).hasBits(bits) && parts.hasChildren(children) && findsKeys(live);
    }

    /** Whether an object that was read with these children, and no bits, surely has the very same still. It may say no. */
    public boolean surelyHolds(Object live, @Nullable Object[] children) {
        return false;
    }

    /** Whether this child is a part of how a collection library keeps the object's content, which a game does not see. */
    public final boolean hides(int child) {
        Member member = member(child);
        return member != null && Vendor.isCollectionLibrary(member.field().getDeclaringClass());
    }

    /** Whether it is a container that hashes or compares what is put into it. */
    public boolean isKeyed() {
        return false;
    }

    /** Whether the state of this child decides where things go in the container. */
    public boolean isPlacedBy(int child, Object value) {
        return false;
    }

    /** False if a key has changed since the container hashed it. */
    boolean findsKeys(Object container) {
        return true;
    }

    /** As {@link #write}, but for the content, which {@link #refill} puts in later. */
    Object prepare(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        return requireNonNull(target);
    }

    /** Fills a container unless it is right already, and says whether it did. */
    boolean refill(Object container, long[] bits, @Nullable Object[] children, Parts parts) {
        boolean wrong = !holds(container, bits, children, parts);
        if (wrong) {
            write(container, bits, children);
        }
        return wrong;
    }

    /** Heap bytes of the arrays and entries that are inside the object, and are not its children. */
    public long innerBytes(Object object) {
        return 0;
    }

    /** Frees capacity that {@link #innerBytes} cannot see, in a way that the game cannot tell. */
    public void trim(Object object) {}

    /** Heap bytes of the first child, if reading made it and so only the copy holds it. */
    public long madeBytes(@Nullable Object firstChild) {
        return 0;
    }

    /** Whether the object cannot be changed, only what it refers to. */
    public boolean isFixed() {
        return false;
    }

    /** The field that holds a child, or null for an element. */
    public @Nullable Member member(int child) {
        return null;
    }

    public final Treatment treatment(int child) {
        Member member = member(child);
        return member == null ? Treatment.COPIED : member.treatment();
    }

    /** Where the order of the children is not part of the value: how many of them make an entry. Otherwise 0. */
    public int unorderedEntry() {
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
