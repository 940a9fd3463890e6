package dev.offstage.core.internal.engine.value;

import java.io.IOException;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.util.HashMap;
import java.util.Map;

/** A stream that only collects the fields that a {@code writeObject} puts. */
final class FieldSink extends ObjectOutputStream {
    final Map<String, Object> fields = new HashMap<>();

    FieldSink() throws IOException {}

    @Override
    public void writeFields() {}

    @Override
    public PutField putFields() {
        return new PutField() {
            @Override
            public void put(String name, boolean value) {
                fields.put(name, value);
            }

            @Override
            public void put(String name, byte value) {
                fields.put(name, value);
            }

            @Override
            public void put(String name, char value) {
                fields.put(name, value);
            }

            @Override
            public void put(String name, short value) {
                fields.put(name, value);
            }

            @Override
            public void put(String name, int value) {
                fields.put(name, value);
            }

            @Override
            public void put(String name, long value) {
                fields.put(name, value);
            }

            @Override
            public void put(String name, float value) {
                fields.put(name, value);
            }

            @Override
            public void put(String name, double value) {
                fields.put(name, value);
            }

            @Override
            public void put(String name, Object value) {
                fields.put(name, value);
            }

            @Override
            @SuppressWarnings({"deprecation", "removal"})
            public void write(ObjectOutput out) {
                throw new UnsupportedOperationException();
            }
        };
    }
}
