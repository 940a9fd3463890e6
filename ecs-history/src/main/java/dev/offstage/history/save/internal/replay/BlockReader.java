package dev.offstage.history.save.internal.replay;

import static dev.offstage.history.save.internal.replay.Frames.require;

import dev.offstage.core.internal.input.PlayerCommand;
import dev.offstage.core.internal.save.bytes.Decoder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** Reads the row of blocks that one {@link BlockWriter} wrote. */
final class BlockReader {
    private final Function<byte[], Iterator<?>> decode;
    private final Consumer<String> onField;
    private final Inflater inflater = new Inflater();
    private final Map<String, Integer> fields = new HashMap<>();
    private final IntArrayList marks = new IntArrayList();
    private Decoder in = new Decoder(new byte[0]);
    private Iterator<?> commands = Collections.emptyIterator();
    private float delta;

    BlockReader(Function<byte[], Iterator<?>> decode, Consumer<String> onField) {
        this.onField = onField;
        this.decode = decode;
    }

    /** Goes on with the next block, and returns its unpacked size. */
    int open(byte[] payload) {
        ByteArrayOutputStream unpacked = new ByteArrayOutputStream();
        inflater.setInput(payload);
        byte[] buffer = new byte[4096];
        try {
            for (int count = inflater.inflate(buffer); count > 0; count = inflater.inflate(buffer)) {
                require(unpacked.size() + count <= BlockWriter.MAX_BYTES, "a block unpacks to more than 16 MB");
                unpacked.write(buffer, 0, count);
            }
        } catch (DataFormatException e) {
            throw Frames.damaged("a block cannot be unpacked");
        }
        in = new Decoder(unpacked.toByteArray());
        byte[] values = in.bytes();
        commands = values.length == 0 ? Collections.emptyIterator() : decode.apply(values);
        return unpacked.size();
    }

    /** The block's next step, for a world that is at a tick; or null. */
    @Nullable
    ReplayStep next(long tick) {
        Prelude prelude = Prelude.NONE;
        while (in.remaining() > 0) {
            int op = in.upTo(Opcode.PRELUDE);
            switch (op) {
                case Opcode.DELTA -> delta = Float.intBitsToFloat((int) in.number());
                case Opcode.PRELUDE -> prelude = Prelude.read(in);
                case Opcode.FIELD -> readField();
                case Opcode.TICKS -> {
                    return new ReplayStep.Run(after(tick, in.number()), delta, List.of(), Prelude.NONE);
                }
                case Opcode.TICK_WITH_COMMANDS -> {
                    return new ReplayStep.Run(after(tick, 1), delta, readCommands(), prelude);
                }
                case Opcode.CHECK -> {
                    return readCheck();
                }
                default -> {
                    return new ReplayStep.Apply(nextCommand(), op == Opcode.EDIT_THAT_THROWS, prelude);
                }
            }
        }
        return null;
    }

    private static long after(long tick, long count) {
        require(count > 0 && tick + count > 0, "a count of ticks is out of range");
        return tick + count;
    }

    private List<PlayerCommand> readCommands() {
        List<PlayerCommand> all = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            all.add(new PlayerCommand(in.upTo(Integer.MAX_VALUE), nextCommand()));
        }
        return List.copyOf(all);
    }

    private Object nextCommand() {
        require(commands.hasNext(), "a command is missing");
        return commands.next();
    }

    private void readField() {
        String name = in.text();
        onField.accept(name);
        require(fields.putIfAbsent(name, marks.size()) == null, "a field is named twice");
        require(fields.size() <= BlockWriter.MAX_FIELDS, "it names too many fields");
        marks.add(0);
    }

    private ReplayStep readCheck() {
        BitSet changed = BitSet.valueOf(in.bytes());
        ByteBuffer values = ByteBuffer.wrap(in.bytes());
        require(
                changed.length() <= marks.size() && values.remaining() == Long.BYTES + changed.cardinality(),
                "a check does not fit its fields");
        long digest = values.getLong();
        for (int field = changed.nextSetBit(0); field >= 0; field = changed.nextSetBit(field + 1)) {
            marks.set(field, values.get());
        }
        return new ReplayStep.Check(digest);
    }

    Map<String, Integer> fieldHashes() {
        Map<String, Integer> hashes = new HashMap<>();
        fields.forEach((name, field) -> hashes.put(name, marks.getInt(field)));
        return hashes;
    }

    List<String> fieldsUnlike(Fingerprint actual) {
        return actual.fieldsUnlike(new ArrayList<>(fields.keySet()), name -> {
            Integer field = fields.get(name);
            return field == null ? 0 : marks.getInt(field);
        });
    }

    /** Frees the memory that it holds outside the heap. */
    void release() {
        inflater.end();
    }
}
