package dev.offstage.history.save.internal.file;

import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes numbers, texts and names. Everything is a Kryo variable-length number, the one encoding that Kryo 3 to 5 share.
 *
 * <p>Like values compress best side by side, so the body of a save has a column for each field. The file does not say
 * what a column is for: a {@link Decoder} asks for them in the order in which they were made.
 */
public final class Encoder {
    /** Containers that are nested deeper share a column with those around them. */
    static final int ITEM_DEPTH = 2;

    private final Output out = new Output(64, -1);
    private final Map<String, Integer> names;

    /** Null where everything goes in a single one. */
    private final @Nullable List<Encoder> columns;

    private final int depth;
    private @Nullable Encoder items;

    /** One that writes everything in sequence. */
    public Encoder() {
        this(new HashMap<>(), null, 0);
    }

    private Encoder(Map<String, Integer> names, @Nullable List<Encoder> columns, int depth) {
        this.names = names;
        this.columns = columns;
        this.depth = depth;
    }

    public static Encoder inColumns() {
        return new Encoder(new HashMap<>(), new ArrayList<>(), 0);
    }

    /** Begins another column. */
    public Encoder column() {
        return column(0);
    }

    /** The column for the content of the containers in this one. */
    public Encoder items() {
        if (items == null) {
            items = depth == ITEM_DEPTH ? this : column(depth + 1);
        }
        return items;
    }

    private Encoder column(int depth) {
        if (columns == null) {
            return this;
        }
        Encoder column = new Encoder(names, columns, depth);
        columns.add(column);
        return column;
    }

    /** Short when small and not negative. */
    public void number(long value) {
        out.writeVarLong(value, true);
    }

    /** Short when near zero. */
    public void signed(long value) {
        out.writeVarLong(value, false);
    }

    public void text(String text) {
        number(text.length());
        for (int i = 0; i < text.length(); i++) {
            number(text.charAt(i));
        }
    }

    /** A text that recurs: its number, and the text itself only the first time. */
    public void name(String name) {
        Integer known = names.get(name);
        number(known != null ? known : names.size());
        if (known == null) {
            names.put(name, names.size());
            text(name);
        }
    }

    /** Their count, then the bytes as they are. */
    public void bytes(byte[] bytes) {
        number(bytes.length);
        out.writeBytes(bytes);
    }

    /** With columns: their count, their lengths, their content, and then this one's. */
    public byte[] toBytes() {
        if (columns == null) {
            return out.toBytes();
        }
        Encoder all = new Encoder();
        all.number(columns.size());
        columns.forEach(column -> all.number(column.out.position()));
        columns.forEach(column -> all.out.writeBytes(column.out.getBuffer(), 0, column.out.position()));
        all.out.writeBytes(out.getBuffer(), 0, out.position());
        return all.toBytes();
    }
}
