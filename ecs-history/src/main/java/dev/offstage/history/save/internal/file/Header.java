package dev.offstage.history.save.internal.file;

import dev.offstage.OffstageException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What a save says of itself before its body.
 *
 * @param tick -1 where it comes from format 1, which does not say
 * @param values the game's own, in the order in which it gave them
 */
public record Header(String game, int version, long tick, Map<String, String> values) {
    /** Of its encoding. */
    static final int MAX_BYTES = 1 << 20;

    public Header with(String key, String value) {
        Map<String, String> more = new LinkedHashMap<>(values);
        more.put(key, value);
        Header header = new Header(game, version, tick, Collections.unmodifiableMap(more));
        if (header.toBytes().length > MAX_BYTES) {
            throw new OffstageException("With '" + key + "' the header of the save would take more than " + MAX_BYTES
                    + " bytes. Keep large values in the world, or in a file of their own.");
        }
        return header;
    }

    /** The payload of format 1 begins with these two, and goes straight on with the body. */
    static Header readFormatOne(Decoder in) {
        return new Header(in.text(), in.upTo(Integer.MAX_VALUE), -1, Map.of());
    }

    static Header read(byte[] bytes) {
        Decoder in = new Decoder(bytes);
        Header start = readFormatOne(in);
        long tick = in.signed();
        Map<String, String> values = new LinkedHashMap<>();
        for (int left = in.count(); left > 0; left--) {
            values.put(in.text(), in.text());
        }
        in.requireEnd();
        return new Header(start.game, start.version, tick, Collections.unmodifiableMap(values));
    }

    byte[] toBytes() {
        Encoder out = new Encoder();
        out.text(game);
        out.number(version);
        out.signed(tick);
        out.number(values.size());
        values.forEach((key, value) -> {
            out.text(key);
            out.text(value);
        });
        return out.toBytes();
    }
}
