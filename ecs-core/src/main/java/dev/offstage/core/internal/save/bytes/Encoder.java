package dev.offstage.core.internal.save.bytes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes numbers, texts and names, all as variable-length numbers.
 *
 * <p>Like values compress best side by side, so the body of a save has a column for each field. The file does not say
 * what a column is for: a {@link Decoder} asks for them in the order in which they were made.
 */
public final class Encoder {
    /** Containers that are nested deeper share a column with those around them. */
    static final int ITEM_DEPTH = 2;

    /** A number has seven bits in each byte, lowest first, up to this shift. The byte there holds the last eight. */
    static final int LAST_SHIFT = 56;

    private byte[] out = new byte[64];
    private int size;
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
        reserve(9);
        long rest = value;
        for (int shift = 0; shift < LAST_SHIFT && rest >>> 7 != 0; shift += 7) {
            out[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        out[size++] = (byte) rest;
    }

    /** Short when near zero. */
    public void signed(long value) {
        number((value << 1) ^ (value >> 63));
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
        append(bytes, bytes.length);
    }

    /** With columns: their count, their lengths, their content, and then this one's. */
    public byte[] toBytes() {
        if (columns == null) {
            return Arrays.copyOf(out, size);
        }
        Encoder all = new Encoder();
        all.number(columns.size());
        columns.forEach(column -> all.number(column.size));
        columns.forEach(column -> all.append(column.out, column.size));
        all.append(out, size);
        return all.toBytes();
    }

    private void append(byte[] bytes, int count) {
        reserve(count);
        System.arraycopy(bytes, 0, out, size, count);
        size += count;
    }

    private void reserve(int count) {
        if (count > out.length - size) {
            out = Arrays.copyOf(out, Math.max(Math.addExact(size, count), size + size / 2));
        }
    }
}
