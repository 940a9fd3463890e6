package dev.offstage.core.internal.engine.value;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.Map;

/** A stream that only hands fields to a {@code readObject}, and says of every collection that it is empty. */
final class FieldSource extends ObjectInputStream {
    private final Map<String, Object> fields;

    FieldSource(Map<String, Object> fields) throws IOException {
        this.fields = fields;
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
