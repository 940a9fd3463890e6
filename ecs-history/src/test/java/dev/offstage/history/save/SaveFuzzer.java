package dev.offstage.history.save;

import com.artemis.Component;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.ObjectMap;
import dev.offstage.OffstageException;
import dev.offstage.history.save.internal.file.Envelope;
import dev.offstage.history.save.internal.file.Header;
import dev.offstage.history.save.internal.file.SaveContent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;

/**
 * A Jazzer target: any save is either refused, leaving the world as it was, or gives a world that
 * can be hashed and recorded. {@code fuzz/run} starts it.
 */
public final class SaveFuzzer {
    // An input's first byte says which layer of a save the rest is. The layers around it are made sound.
    private static final int BODY = 0;
    private static final int PAYLOAD = 1;
    private static final int FORMAT_ONE = 2;
    private static final int STREAM = 3;

    public static class Shed extends Component {
        final ObjectMap<String, IntArray> bins = new ObjectMap<>(2);
        final Array<Object> tools = new Array<>();
        final Map<String, Object> shelves = new HashMap<>();
        RandomXS128 random;
    }

    private SaveFuzzer() {}

    /** Writes first inputs into a folder. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Orchard orchard = new Orchard().run(13);
        Shed shed = orchard.world.edit(orchard.world.create()).create(Shed.class);
        shed.bins.put("nails", IntArray.with(1, 2));
        shed.tools.addAll(new UUID(1, 2), new TreeSet<>(List.of(3)), new BitSet(), orchard.trees);
        shed.shelves.put("top", new ArrayList<>(List.of(shed.tools)));
        shed.random = new RandomXS128(1);
        byte[] save = Orchard.SAVES.capture(orchard.world).with("level", "hill").toBytes();
        Files.write(folder.resolve("body"), input(BODY, SaveBytes.parts(save).body()));
        Files.write(folder.resolve("payload"), input(PAYLOAD, SaveBytes.payload(save)));
        Files.write(folder.resolve("stream"), input(STREAM, save));
        try (InputStream sample = SaveFuzzer.class.getResourceAsStream("orchard-format-1.sav")) {
            Files.write(folder.resolve("format-1"), input(FORMAT_ONE, SaveBytes.payload(sample.readAllBytes())));
        }
    }

    private static byte[] input(int layer, byte[] bytes) {
        return ByteBuffer.allocate(1 + bytes.length)
                .put((byte) layer)
                .put(bytes)
                .array();
    }

    private static byte[] saveOf(byte[] input) {
        byte[] bytes = Arrays.copyOfRange(input, 1, input.length);
        return switch (input[0] & 3) {
            case BODY -> new SaveContent(new Header("orchard", 1, 13, Map.of()), bytes).toBytes();
            case PAYLOAD -> SaveBytes.withPayload(bytes);
            case FORMAT_ONE -> Envelope.wrap(1, bytes);
            default -> bytes;
        };
    }

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length == 0) {
            return;
        }
        Orchard orchard = new Orchard().run(5);
        long before = orchard.simulation.digest();
        try {
            byte[] save = saveOf(input);
            Orchard.SAVES.header(new ByteArrayInputStream(save));
            Orchard.SAVES.load(orchard.world, new ByteArrayInputStream(save));
        } catch (OffstageException refused) {
            if (orchard.simulation.digest() != before) {
                throw new AssertionError("A refused load changed the world", refused);
            }
            return;
        }
        orchard.simulation.digest();
        orchard.timeline.record();
    }
}
