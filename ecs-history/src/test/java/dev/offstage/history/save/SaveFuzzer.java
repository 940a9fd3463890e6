package dev.offstage.history.save;

import com.artemis.Component;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.ObjectMap;
import dev.offstage.OffstageException;
import dev.offstage.history.save.internal.SaveFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;

/**
 * A Jazzer target: any payload in a sound envelope is either refused, leaving the world as it was, or gives a world that
 * can be hashed and recorded. {@code fuzz/run} starts it.
 */
public final class SaveFuzzer {
    public static class Shed extends Component {
        final ObjectMap<String, IntArray> bins = new ObjectMap<>(2);
        final Array<Object> tools = new Array<>();
        final Map<String, Object> shelves = new HashMap<>();
        RandomXS128 random;
    }

    private SaveFuzzer() {}

    /** Writes first inputs into a folder. */
    public static void main(String[] arguments) throws IOException {
        Path seed = Path.of(arguments[0], "orchard");
        Orchard orchard = new Orchard().run(13);
        Shed shed = orchard.world.edit(orchard.world.create()).create(Shed.class);
        shed.bins.put("nails", IntArray.with(1, 2));
        shed.tools.addAll(new UUID(1, 2), new TreeSet<>(List.of(3)), new BitSet(), orchard.trees);
        shed.shelves.put("top", new ArrayList<>(List.of(shed.tools)));
        shed.random = new RandomXS128(1);
        Orchard.SAVES.save(orchard.world, seed);
        Files.write(seed, SaveFile.read(seed));
    }

    public static void fuzzerTestOneInput(byte[] payload) throws IOException {
        Path file = Files.createTempFile("fuzzed", ".sav");
        Orchard orchard = new Orchard().run(5);
        long before = orchard.simulation.digest();
        try {
            Orchard.SAVES.load(orchard.world, Files.write(file, SaveFile.wrap(SaveFile.FORMAT, payload)));
        } catch (OffstageException refused) {
            if (orchard.simulation.digest() != before) {
                throw new AssertionError("A refused load changed the world", refused);
            }
            return;
        } finally {
            Files.delete(file);
        }
        orchard.simulation.digest();
        orchard.timeline.record();
    }
}
