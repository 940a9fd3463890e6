package dev.offstage.history.save;

import dev.offstage.history.save.internal.Envelope;
import dev.offstage.history.save.internal.Save;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;

/** Takes a save apart, so that a test can damage it below its checksums. */
final class SaveBytes {
    private SaveBytes() {}

    static Save parts(byte[] save) throws IOException {
        return Save.read(new ByteArrayInputStream(save), save.length, Integer.MAX_VALUE);
    }

    static byte[] payload(byte[] save) {
        return Arrays.copyOfRange(save, 16, save.length - 4);
    }

    static byte[] withPayload(byte[] payload) {
        return Envelope.wrap(Save.FORMAT, payload);
    }
}
