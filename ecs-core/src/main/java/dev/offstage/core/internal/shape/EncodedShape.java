package dev.offstage.core.internal.shape;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.types.Codec;
import dev.offstage.core.internal.types.HeapSizes;
import dev.offstage.core.internal.types.Refusal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An object that is reached through the game's {@link Codec}. Its child is its bytes, as a text of one per character. */
public final class EncodedShape extends WholeShape {
    /** So many objects of a class are checked as they are read, and from then on one in so many. */
    private static final int CHECKED = 64;

    private final Codec codec;

    /** One for all of a world's codecs. They may share a serializer, and a save may be written on another thread. */
    private final Object lock;

    private long reads;

    EncodedShape(Class<?> type, Codec codec, Object lock) {
        super(type);
        this.lock = lock;
        this.codec = codec;
    }

    @Override
    void read(Object object, Parts out) {
        byte[] bytes = encode(object);
        if (reads++ < CHECKED || reads % CHECKED == 0) {
            requireStable(object, bytes);
        }
        out.child(new String(bytes, StandardCharsets.ISO_8859_1));
    }

    @Override
    public boolean hasSettings() {
        return true;
    }

    /** It has none, but this is where a save reads it, which is worth a check every time. */
    @Override
    void readSettings(Object object, Parts out) {
        requireStable(object, encode(object));
    }

    private void requireStable(Object object, byte[] bytes) {
        if (!Arrays.equals(bytes, encode(object))) {
            throw unstable("gives other bytes each time: have it write nothing but the object's state");
        }
        Object copy = decode(bytes);
        if (copy == null || copy.getClass() != type) {
            throw unstable("reads back "
                    + (copy == null ? "null" : "a " + copy.getClass().getName())
                    + ": have it make the class that it wrote");
        } else if (!Arrays.equals(bytes, encode(copy))) {
            throw unstable("gives other bytes for the object that it has read back: have it read all that it writes,"
                    + " and write in an order that depends on content alone");
        }
    }

    private Refusal unstable(String how) {
        return new Refusal("is a " + type.getName() + " whose serializer " + how);
    }

    private byte[] encode(Object object) {
        try {
            synchronized (lock) {
                return codec.encode().apply(object);
            }
        } catch (RuntimeException e) {
            throw unstable("threw " + e).causedBy(e);
        }
    }

    private Object decode(byte[] bytes) {
        try {
            synchronized (lock) {
                return codec.decode().apply(bytes);
            }
        } catch (RuntimeException e) {
            throw unstable("threw " + e).causedBy(e);
        }
    }

    @Override
    public Object write(@Nullable Object target, long[] bits, @Nullable Object[] children) {
        return decode(((String) requireNonNull(children[0])).getBytes(StandardCharsets.ISO_8859_1));
    }

    /** Its bytes are all that is known of its size. */
    @Override
    public long innerBytes(Object object) {
        return encode(object).length;
    }

    @Override
    public long madeBytes(@Nullable Object firstChild) {
        return HeapSizes.ofAtom(requireNonNull(firstChild));
    }
}
