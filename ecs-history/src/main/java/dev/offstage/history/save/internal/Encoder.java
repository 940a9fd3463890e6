package dev.offstage.history.save.internal;

import com.esotericsoftware.kryo.io.Output;
import java.util.HashMap;
import java.util.Map;

/** Writes a save's payload. Everything is a Kryo variable-length number, the one encoding that Kryo 3 to 5 share. */
public final class Encoder {
    private final Output out = new Output(1 << 16, -1);
    private final Map<String, Integer> names = new HashMap<>();

    /** Short when small and not negative. */
    public void number(long value) {
        out.writeVarLong(value, true);
    }

    /** Short when near zero. */
    void signed(long value) {
        out.writeVarLong(value, false);
    }

    public void text(String text) {
        number(text.length());
        for (int i = 0; i < text.length(); i++) {
            number(text.charAt(i));
        }
    }

    /** A text that recurs: its number, and the text itself only the first time. */
    void name(String name) {
        Integer known = names.putIfAbsent(name, names.size());
        number(known != null ? known : names.size() - 1);
        if (known == null) {
            text(name);
        }
    }

    public byte[] toBytes() {
        return out.toBytes();
    }
}
