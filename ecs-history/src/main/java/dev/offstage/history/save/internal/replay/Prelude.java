package dev.offstage.history.save.internal.replay;

import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.bytes.Encoder;
import java.util.Arrays;

/**
 * What the game did to undeclared state just before a tick or a command. Either part may be empty.
 *
 * @param generator the state in which draws had left libGDX's generator
 * @param writes those to the fields of systems
 */
@SuppressWarnings("ArrayRecordComponent")
public record Prelude(long[] generator, byte[] writes) {
    static final Prelude NONE = new Prelude(new long[0], new byte[0]);

    static Prelude read(Decoder in) {
        long[] generator = new long[in.count()];
        Arrays.setAll(generator, unused -> in.signed());
        return new Prelude(generator, in.bytes());
    }

    void write(Encoder out) {
        out.number(generator.length);
        Arrays.stream(generator).forEach(out::signed);
        out.bytes(writes);
    }

    public boolean isEmpty() {
        return generator.length == 0 && writes.length == 0;
    }
}
