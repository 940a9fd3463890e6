package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.types.HeapSizes;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A small JDK class whose whole state is one value, reached through its public methods. That is its only child. */
final class CellShape<T> extends ValueShape {
    private final Class<T> cell;
    private final Function<T, @Nullable Object> get;
    private final Function<@Nullable Object, T> create;
    private final @Nullable BiConsumer<T, T> copy;

    private CellShape(
            Class<T> cell,
            Function<T, @Nullable Object> get,
            Function<@Nullable Object, T> create,
            @Nullable BiConsumer<T, T> copy) {
        super(cell);
        this.cell = cell;
        this.get = get;
        this.create = create;
        this.copy = copy;
    }

    /** Null if the class is not one of them. */
    @SuppressWarnings("unchecked")
    static @Nullable ValueShape of(Class<?> type) {
        if (type == Optional.class) {
            return new CellShape<>(Optional.class, it -> it.orElse(null), Optional::ofNullable, null);
        } else if (type == AtomicReference.class) {
            return new CellShape<>(
                    AtomicReference.class,
                    AtomicReference::get,
                    AtomicReference::new,
                    (to, from) -> to.set(from.get()));
        } else if (type == AtomicInteger.class) {
            return new CellShape<>(
                    AtomicInteger.class,
                    AtomicInteger::get,
                    it -> new AtomicInteger((Integer) requireNonNull(it)),
                    (to, from) -> to.set(from.get()));
        } else if (type == AtomicLong.class) {
            return new CellShape<>(
                    AtomicLong.class,
                    AtomicLong::get,
                    it -> new AtomicLong((Long) requireNonNull(it)),
                    (to, from) -> to.set(from.get()));
        } else if (type == AtomicBoolean.class) {
            return new CellShape<>(
                    AtomicBoolean.class,
                    AtomicBoolean::get,
                    it -> new AtomicBoolean((Boolean) requireNonNull(it)),
                    (to, from) -> to.set(from.get()));
        } else if (type == StringBuilder.class) {
            return new CellShape<>(
                    StringBuilder.class,
                    StringBuilder::toString,
                    it -> new StringBuilder((String) requireNonNull(it)),
                    (to, from) -> to.replace(0, to.length(), from.toString()));
        } else if (type == BitSet.class) {
            return new CellShape<>(
                    BitSet.class,
                    it -> new BigInteger(1, reversed(it.toByteArray())),
                    it -> BitSet.valueOf(reversed(((BigInteger) requireNonNull(it)).toByteArray())),
                    (to, from) -> {
                        to.clear();
                        to.or(from);
                    });
        }
        return null;
    }

    private static byte[] reversed(byte[] bytes) {
        return ByteArrays.reverse(bytes);
    }

    @Override
    void read(Object object, Parts out) {
        out.child(get.apply(cell.cast(object)));
    }

    @Override
    public boolean isFixed() {
        return copy == null;
    }

    @Override
    public @Nullable Object blank(long[] bits, int children) {
        return null;
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        T made = create.apply(children[0]);
        if (target == null || copy == null) {
            return made;
        }
        copy.accept(cell.cast(target), made);
        return target;
    }

    @Override
    public void visitBits(long[] bits, BitVisitor visitor) {}

    @Override
    public long innerBytes(Object object) {
        if (object instanceof StringBuilder text) {
            return HeapSizes.ofArray(text.capacity(), 1);
        }
        return object instanceof BitSet set ? HeapSizes.ofArray(set.size() / Byte.SIZE, 1) : 0;
    }

    @Override
    public long madeBytes(@Nullable Object firstChild) {
        Object made = type == Optional.class || type == AtomicReference.class ? null : firstChild;
        return made == null ? 0 : HeapSizes.ofAtom(made);
    }
}
