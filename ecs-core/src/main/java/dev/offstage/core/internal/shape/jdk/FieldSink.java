package dev.offstage.core.internal.shape.jdk;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stream that only collects the fields that a {@code writeObject} puts, and the {@code int}s that it writes. */
final class FieldSink extends ObjectOutputStream {
    final Map<String, Object> fields = new HashMap<>();
    final IntArrayList ints = new IntArrayList(0);

    private @Nullable Object root;

    /** For a {@code writeObject} that is called directly. */
    FieldSink() throws IOException {}

    private FieldSink(Object root) throws IOException {
        super(new ByteArrayOutputStream());
        this.root = root;
        enableReplaceObject(true);
    }

    /** Has serialization itself call the object's {@code writeObject}, which is slower and works anywhere. */
    static FieldSink serialize(Object object) throws IOException {
        FieldSink sink = new FieldSink(object);
        sink.writeObject(object);
        return sink;
    }

    /** What the object refers to is left out, and need not be serializable. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    protected @Nullable Object replaceObject(Object object) {
        return object == root ? object : null;
    }

    @Override
    public void defaultWriteObject() {}

    @Override
    public void writeInt(int value) {
        ints.add(value);
    }

    @Override
    public void writeFloat(float value) {
        fields.put("loadFactor", value); // the only one that these classes write
    }

    @Override
    protected void writeObjectOverride(@Nullable Object object) {}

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
