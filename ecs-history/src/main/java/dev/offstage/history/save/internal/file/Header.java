package dev.offstage.history.save.internal.file;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.save.SaveOptions;
import dev.offstage.core.internal.save.bytes.Decoder;
import dev.offstage.core.internal.save.bytes.Encoder;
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

    /** Refuses the save of another game. */
    public void requireOf(String expected) {
        if (!game.equals(expected)) {
            throw new OffstageException("it is a save of '" + game + "', not of '" + expected + "'.");
        }
    }

    /** Whether the save is of this game, in its present version or an earlier one. */
    public boolean isLoadable(SaveOptions options) {
        return game.equals(options.game()) && version <= options.version();
    }

    /** Refuses the save of another game, or of a later version. */
    public void requireLoadable(SaveOptions options) {
        requireOf(options.game());
        if (version > options.version()) {
            throw new OffstageException("it was written by version " + version + " of " + game
                    + ", and this is version " + options.version() + ". Update the game.");
        }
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
