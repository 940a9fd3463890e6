package dev.offstage.history.save;

import dev.offstage.history.save.internal.file.Envelope;
import dev.offstage.history.save.internal.file.SaveContent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;

/** Takes a save apart, so that a test can damage it below its checksums. */
final class SaveBytes {
    private SaveBytes() {}

    static SaveContent parts(byte[] save) throws IOException {
        return SaveContent.read(new ByteArrayInputStream(save), save.length, Integer.MAX_VALUE);
    }

    static byte[] payload(byte[] save) {
        return Arrays.copyOfRange(save, 16, save.length - 4);
    }

    static byte[] withPayload(byte[] payload) {
        return Envelope.wrap(SaveContent.FORMAT, payload);
    }
}
