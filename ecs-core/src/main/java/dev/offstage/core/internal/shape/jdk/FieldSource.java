package dev.offstage.core.internal.shape.jdk;

import dev.offstage.core.internal.platform.NewerApi;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stream that only hands fields and elements to a {@code readObject}. Every count in it is zero. */
@NewerApi
final class FieldSource extends ObjectInputStream {
    private final Map<String, Object> fields;
    private final @Nullable Object[] elements;
    private int next;

    FieldSource(Map<String, Object> fields, @Nullable Object[] elements) throws IOException {
        this.fields = fields;
        this.elements = elements;
        // A collection asks the JVM's filter before it makes an array, though no bytes are being deserialized.
        if (getObjectInputFilter() != null) {
            setObjectInputFilter(info -> ObjectInputFilter.Status.ALLOWED);
        }
    }

    @Override
    protected @Nullable Object readObjectOverride() {
        return elements[next++];
    }

    @Override
    public void defaultReadObject() {}

    @Override
    public int readInt() {
        return 0;
    }

    @Override
    public float readFloat() {
        return field("loadFactor", 1f);
    }

    @SuppressWarnings("unchecked")
    private <T> T field(String name, T otherwise) {
        return (T) fields.getOrDefault(name, otherwise);
    }

    @Override
    public GetField readFields() {
        return new GetField() {
            @Override
            public ObjectStreamClass getObjectStreamClass() {
                throw new UnsupportedOperationException();
            }

            @Override
            public boolean defaulted(String name) {
                return !fields.containsKey(name);
            }

            @Override
            public boolean get(String name, boolean otherwise) {
                return field(name, otherwise);
            }

            @Override
            public byte get(String name, byte otherwise) {
                return field(name, otherwise);
            }

            @Override
            public char get(String name, char otherwise) {
                return field(name, otherwise);
            }

            @Override
            public short get(String name, short otherwise) {
                return field(name, otherwise);
            }

            @Override
            public int get(String name, int otherwise) {
                return field(name, otherwise);
            }

            @Override
            public long get(String name, long otherwise) {
                return field(name, otherwise);
            }

            @Override
            public float get(String name, float otherwise) {
                return field(name, otherwise);
            }

            @Override
            public double get(String name, double otherwise) {
                return field(name, otherwise);
            }

            @Override
            public Object get(String name, Object otherwise) {
                return field(name, otherwise);
            }
        };
    }
}
