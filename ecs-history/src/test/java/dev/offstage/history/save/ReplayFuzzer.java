package dev.offstage.history.save;

import dev.offstage.OffstageException;
import dev.offstage.history.save.internal.replay.Frames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterOutputStream;

/**
 * A Jazzer target: any replay is either refused or plays. So that checksums and packing do not stop every input, one is
 * a row of frames, each a kind, a length of two bytes and an unpacked payload. {@code fuzz/run} starts it.
 */
public final class ReplayFuzzer {
    private ReplayFuzzer() {}

    /** Writes a first input into a folder. */
    public static void main(String[] arguments) throws IOException {
        Path seed = Path.of(arguments[0], "pond");
        Pond pond = Pond.plain();
        try (ReplayRecorder recorder = pond.recorder()) {
            recorder.start(seed);
            pond.playSession().simulation.edit(new Pond.Feed(1));
            pond.run(3);
        }
        ByteArrayOutputStream input = new ByteArrayOutputStream();
        ByteArrayOutputStream unpacked = new ByteArrayOutputStream();
        InflaterOutputStream inflater = new InflaterOutputStream(unpacked);
        Frames frames = new Frames(Files.readAllBytes(seed));
        for (Frames.Frame frame = frames.next(); frame != null; frame = frames.next()) {
            (isBlock(frame.kind()) ? inflater : unpacked).write(frame.payload());
            inflater.flush();
            input.write(new byte[] {(byte) frame.kind(), (byte) (unpacked.size() >> 8), (byte) unpacked.size()});
            unpacked.writeTo(input);
            unpacked.reset();
        }
        Files.write(seed, input.toByteArray());
    }

    private static boolean isBlock(int kind) {
        return kind == Frames.FIRST_BLOCK || kind == Frames.NEXT_BLOCK;
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        tryToPlay(toFile(input));
        byte[] raw = Arrays.copyOf(Frames.preamble(), 16 + input.length);
        System.arraycopy(input, 0, raw, 16, input.length);
        tryToPlay(raw);
    }

    private static byte[] toFile(byte[] input) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(Frames.preamble());
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DeflaterOutputStream deflater = new DeflaterOutputStream(packed, true)) {
            for (ByteBuffer in = ByteBuffer.wrap(input); in.remaining() >= 3; packed.reset()) {
                int kind = in.get();
                byte[] payload = new byte[Math.min(in.getChar(), in.remaining())];
                in.get(payload);
                if (isBlock(kind)) {
                    deflater.write(payload);
                    deflater.flush();
                }
                file.write(Frames.frame(file.size(), kind, isBlock(kind) ? packed.toByteArray() : payload));
            }
        }
        return file.toByteArray();
    }

    private static void tryToPlay(byte[] file) {
        try {
            Replay replay = Replay.read(Pond.SAVES, file);
            Pond pond = Pond.plain();
            replay.load(pond.world());
            for (int call = 0; call < 12 && !replay.isAtEnd(); call++) {
                replay.playTo(pond.simulation.tick() + 60);
            }
            pond.simulation.digest();
        } catch (OffstageException refused) {
            // That is the other sound outcome.
        } catch (IllegalArgumentException thrown) {
            if (!"overfed".equals(thrown.getMessage())) {
                throw thrown;
            }
        }
    }
}
