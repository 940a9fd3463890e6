package dev.offstage.benchmarks.scene;

import com.artemis.ComponentMapper;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.zip.Deflater;
import org.joml.Vector3f;

/** Rewind as it is usually done: all of a {@link Crowd} through Kryo, with classes registered and buffers reused. */
public final class KryoSnapshots {
    private final Crowd crowd;
    private final Kryo kryo = new Kryo();
    private final Output output = new Output(1 << 20, -1);
    private final ComponentMapper<?>[] mappers;
    private final Class<?>[] types = Crowd.TYPES.toArray(Class<?>[]::new);
    private final Object[][] read;

    public KryoSnapshots(Crowd crowd) {
        this.crowd = crowd;
        Crowd.TYPES.forEach(kryo::register);
        kryo.register(Vector3f.class);
        kryo.register(Crowd.Stance.class);
        mappers = Crowd.TYPES.stream().map(crowd.world::getMapper).toArray(ComponentMapper<?>[]::new);
        read = new Object[types.length][crowd.entities[crowd.entities.length - 1] + 1];
    }

    public byte[] write() {
        output.reset();
        output.writeVarInt(crowd.entities.length, true);
        for (int entity : crowd.entities) {
            output.writeVarInt(entity, true);
            for (ComponentMapper<?> mapper : mappers) {
                kryo.writeObject(output, mapper.get(entity));
            }
        }
        return output.toBytes();
    }

    /** Only decodes the components. Putting them into a world would come on top. */
    public Object read(byte[] snapshot) {
        Input input = new Input(snapshot);
        for (int left = input.readVarInt(true); left > 0; left--) {
            int entity = input.readVarInt(true);
            for (int i = 0; i < types.length; i++) {
                read[i][entity] = kryo.readObject(input, types[i]);
            }
        }
        return read;
    }

    public static long deflatedSize(byte[] snapshot) {
        Deflater deflater = new Deflater();
        deflater.setInput(snapshot);
        deflater.finish();
        byte[] buffer = new byte[1 << 16];
        long size = 0;
        while (!deflater.finished()) {
            size += deflater.deflate(buffer);
        }
        deflater.end();
        return size;
    }
}
