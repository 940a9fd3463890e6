package dev.offstage.history.preset;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.StateModel;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Has history, the digest and saves copy a type through a Kryo {@link Serializer}. The serializer has to:
 *
 * <ul>
 *   <li>write all of the object's state, and nothing else: no address, time or spare capacity;
 *   <li>write equal bytes for equal state, on every JVM, so in an order that no identity hash decides;
 *   <li>read back an object of the same class, which writes those bytes again;
 *   <li>go on reading the bytes of older saves.
 * </ul>
 *
 * <p>Bytes that are not stable are refused with an {@link OffstageException}. See {@link StateModel#encoded}.
 */
public final class KryoPreset {
    private KryoPreset() {}

    /** Worlds on different threads share the serializer, if they share the {@link Core}. */
    public static <T> Consumer<StateModel> serializer(Class<T> type, Serializer<T> serializer) {
        return serializer(type, (Function<Kryo, Serializer<T>>) kryo -> serializer);
    }

    /** For a serializer that needs its {@link Kryo}, or classes registered with it. Each world has a Kryo of its own. */
    public static <T> Consumer<StateModel> serializer(Class<T> type, Function<Kryo, Serializer<T>> factory) {
        return state -> {
            Kryo kryo = new Kryo();
            Serializer<T> serializer = factory.apply(kryo);
            if (kryo.getClassResolver().getRegistration(type) == null) {
                kryo.register(type, serializer);
            }
            state.encoded(
                    type,
                    value -> {
                        Output out = new Output(64, -1);
                        kryo.writeObject(out, value, serializer);
                        return out.toBytes();
                    },
                    bytes -> kryo.readObject(new Input(bytes), type, serializer));
        };
    }
}
