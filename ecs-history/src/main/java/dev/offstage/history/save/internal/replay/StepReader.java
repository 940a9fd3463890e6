package dev.offstage.history.save.internal.replay;

import static dev.offstage.history.save.internal.replay.Frames.require;
import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.SaveOptions;
import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.history.save.internal.replay.Frames.Frame;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a replay file a step at a time, with one block unpacked at most. The first step is a load. */
public final class StepReader {
    /** Turns a block's encoded commands, as a version of the game wrote them, into objects. */
    public interface Commands {
        Iterator<?> decode(byte[] encoded, int version);
    }

    private final Frames frames;
    private final long limit;
    private final Function<byte[], Iterator<?>> decode;
    private @Nullable BlockReader blocks;
    private Consumer<String> onField = name -> {};
    private long unpacked;
    private long tick = -1;
    private boolean ended;

    public StepReader(byte[] file, SaveOptions options, Commands commands) {
        frames = new Frames(file);
        limit = options.maxUnpackedBytes();
        Frame first = frames.next();
        if (first == null) {
            throw cutBeforeItBegins();
        }
        require(first.kind() == Frames.GAME, "it names no game");
        int version = Decoder.guard(() -> readGame(new Decoder(first.payload()), options));
        decode = encoded -> commands.decode(encoded, version);
    }

    private static int readGame(Decoder in, SaveOptions options) {
        String game = in.text();
        if (!game.equals(options.game())) {
            throw new OffstageException("it is a replay of '" + game + "', not of '" + options.game() + "'.");
        }
        int version = in.upTo(Integer.MAX_VALUE);
        if (version > options.version()) {
            throw new OffstageException("it was recorded by version " + version + " of " + game + ", and this is"
                    + " version " + options.version() + ". Update the game.");
        }
        return version;
    }

    private static OffstageException cutBeforeItBegins() {
        return new OffstageException("it is cut off before its first state is whole. Use another copy.");
    }

    /** Null at the end, or where the file is cut off. */
    public @Nullable ReplayStep next() {
        ReplayStep step = Decoder.guard(() -> Optional.ofNullable(read())).orElse(null);
        if (tick < 0 && step == null) {
            throw cutBeforeItBegins();
        } else if (step instanceof ReplayStep.Load load) {
            tick = load.tick();
        } else if (step instanceof ReplayStep.Run run) {
            tick = run.last();
        }
        return step;
    }

    private @Nullable ReplayStep read() {
        while (true) {
            ReplayStep step = blocks == null ? null : blocks.next(tick);
            Frame frame = step == null && !ended ? frames.next() : null;
            if (frame == null) {
                return step;
            } else if (frame.kind() == Frames.SAVE) {
                ByteBuffer payload = ByteBuffer.wrap(frame.payload());
                ReplayStep.Load load = new ReplayStep.Load(payload.getLong(), payload.get() != 0, rest(payload));
                require(load.tick() >= (load.sameSession() ? Math.max(0, tick) : 0), "a save's tick is out of range");
                return load;
            }
            require(tick >= 0, "it does not begin with a save");
            if (frame.kind() == Frames.END) {
                require(frames.isAtEnd(), "it goes on after its end");
                ended = true;
            } else {
                open(frame);
            }
        }
    }

    private void open(Frame frame) {
        if (frame.kind() == Frames.FIRST_BLOCK) {
            release();
            blocks = new BlockReader(decode, onField);
        } else {
            require(frame.kind() == Frames.NEXT_BLOCK && blocks != null, "a frame is of the wrong kind");
        }
        unpacked += requireNonNull(blocks).open(frame.payload());
        if (unpacked > limit) {
            throw new OffstageException("its input unpacks to more than " + limit + " bytes. If it is sound, raise"
                    + " Saves.builder(...).maxUnpackedBytes(...).");
        }
    }

    private static byte[] rest(ByteBuffer payload) {
        byte[] bytes = new byte[payload.remaining()];
        payload.get(bytes);
        return bytes;
    }

    /** Has the name of each field that the checks cover handed over, once or more. Call it before the first step. */
    public void onField(Consumer<String> listener) {
        onField = listener;
    }

    /** The tick after the last step that was read. */
    public long tick() {
        return tick;
    }

    /** Whether it has read the mark that ends a whole file. */
    public boolean hasEnded() {
        return ended;
    }

    /** The fields in which a state differs from the check that has just been read, as far as that tells. */
    public List<String> fieldsUnlike(Fingerprint actual) {
        return requireNonNull(blocks).fieldsUnlike(actual);
    }

    /** The byte that the same check has for each field. */
    public Map<String, Integer> fieldHashes() {
        return requireNonNull(blocks).fieldHashes();
    }

    /** Frees memory early. Call it only after the last step. */
    public void release() {
        if (blocks != null) {
            blocks.release();
            blocks = null;
        }
    }
}
