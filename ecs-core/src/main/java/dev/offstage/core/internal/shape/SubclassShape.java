package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.offstage.core.internal.platform.Platform;
import dev.offstage.core.internal.shape.jdk.HashTables;
import dev.offstage.core.internal.shape.jdk.SerialHooks;
import dev.offstage.core.internal.types.Instances;
import dev.offstage.core.internal.types.Member;
import dev.offstage.core.internal.types.Refusal;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A game's subclass of a JDK collection, such as a cache that drops its eldest entry. The bits are its own primitive
 * fields, a hash of its fields' declarations, then the collection's. The children are its other fields, then the
 * collection's.
 */
final class SubclassShape extends ValueShape {
    /** What reading and refilling a collection calls, and relies on to do nothing else. */
    private static final Set<String> RELIED_ON = Set.of(
            "add/1",
            "addLast/1",
            "offer/1",
            "offerLast/1",
            "put/2",
            "computeIfAbsent/2",
            "putAll/1",
            "clear/0",
            "removeAllElements/0",
            "size/0",
            "iterator/0",
            "listIterator/1",
            "spliterator/0",
            "entrySet/0",
            "keySet/0",
            "clone/0");

    private final FieldsShape own;
    private final CollectionShape base;
    private final Instances instances;
    private final int fields;
    private final int declarations;
    private final int firstBit;
    private final int firstChild;

    SubclassShape(Class<?> type, FieldsShape own, Instances instances) {
        super(type);
        this.own = own;
        this.instances = instances;
        base = CollectionShape.of(baseOf(type), instances);
        fields = own.references().size();
        declarations = own.members().stream()
                .map(it -> it.type().getSimpleName() + " " + it.name())
                .collect(toList())
                .hashCode();
        firstBit = own.members().size() - fields + 1;
        firstChild = fields + fields % 2; // so that a map's keys stay at even places
    }

    static boolean describes(Class<?> type) {
        return !type.isInterface()
                && Member.isOpen(type)
                && CollectionShape.isExtensible(baseOf(type))
                && overriding(type).isEmpty();
    }

    /** Names the method that stands in the way, as the end of a sentence. Empty if none does. */
    static String overriding(Class<?> type) {
        for (Class<?> it = type; it != null && !Platform.isJdk(it); it = it.getSuperclass()) {
            for (Method method : it.getDeclaredMethods()) {
                if (RELIED_ON.contains(method.getName() + "/" + method.getParameterCount())
                        && isInherited(type, method)) {
                    return " and overrides " + method.getName() + "()";
                }
            }
        }
        return "";
    }

    private static boolean isInherited(Class<?> type, Method method) {
        return Arrays.stream(baseOf(type).getMethods())
                .anyMatch(it -> it.getName().equals(method.getName())
                        && Arrays.equals(it.getParameterTypes(), method.getParameterTypes()));
    }

    private static Class<?> baseOf(Class<?> type) {
        return Platform.isJdk(type) || type.getSuperclass() == null ? type : baseOf(type.getSuperclass());
    }

    @Override
    void read(Object object, Parts out) {
        own.read(object, out);
        out.bits(declarations);
        if (firstChild > fields) {
            out.child(null);
        }
        out.earlierBits = out.earlierBits.length == 0 ? out.earlierBits : baseBits(out.earlierBits);
        base.read(object, out);
    }

    @Override
    void readSettings(Object object, Parts out) {
        base.readSettings(object, out);
    }

    @Override
    public boolean hasSettings() {
        return base.hasSettings();
    }

    @Override
    public boolean hasSettings(Object object) {
        return base.hasSettings(object);
    }

    @Override
    public void requireRestorable(Object container, long[] earlierBits, long[] bits, boolean stays) {
        base.requireRestorable(container, baseBits(earlierBits), baseBits(bits), true);
    }

    @Override
    public Object blank(long[] bits, int children) {
        if (Instances.noArguments(type) != null) {
            return instances.create(type);
        } else if (base.isInAccessOrder(baseBits(bits))) {
            return Instances.construct(
                    SerialHooks.bareConstructor(type, base.type, int.class, float.class, boolean.class),
                    0,
                    HashTables.LOAD_FACTOR,
                    true);
        }
        return Instances.construct(SerialHooks.bareConstructor(type, base.type));
    }

    /** Its own fields go in first, for {@code removeEldestEntry} to read, and last, in case that wrote them. */
    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        own.write(requireNonNull(target), bits, children);
        base.write(target, baseBits(bits), Arrays.copyOfRange(children, firstChild, children.length));
        return own.write(target, bits, children);
    }

    @Override
    public boolean isKeyed() {
        return base.isKeyed();
    }

    @Override
    public boolean isPlacedBy(int child, Object value) {
        return child >= firstChild && base.isPlacedBy(child - firstChild, value);
    }

    @Override
    boolean findsKeys(Object container) {
        return base.findsKeys(container);
    }

    /** Its own fields go in at once, because a key may hash by them. */
    @Override
    Object prepare(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        return own.write(requireNonNull(target), bits, children);
    }

    @Override
    public long innerBytes(Object object) {
        return base.innerBytes(object);
    }

    @Override
    public void trim(Object object) {
        base.trim(object);
    }

    private long[] baseBits(long[] bits) {
        return Arrays.copyOfRange(bits, firstBit, bits.length);
    }

    @Override
    public void visitBits(long[] bits, BitVisitor visitor) {
        own.visitBits(bits, visitor);
    }

    @Override
    public @Nullable Member member(int child) {
        return child < fields ? own.member(child) : null;
    }

    @Override
    public List<Member> references() {
        return own.references();
    }

    @Override
    public int unorderedEntry() {
        return base.unorderedEntry();
    }

    @Override
    public void checkSaved(long[] bits, int children) {
        if (bits.length < firstBit || bits[firstBit - 1] != declarations) {
            throw new Refusal("holds a " + type.getSimpleName()
                    + " that was saved with other fields: have a migration replace it");
        }
        base.checkSaved(baseBits(bits), children - firstChild);
    }
}
