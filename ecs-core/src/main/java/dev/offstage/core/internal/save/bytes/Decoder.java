package dev.offstage.core.internal.save.bytes;

import dev.offstage.OffstageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what {@link Encoder} wrote. No length is believed unless the file is long enough to hold it. */
public final class Decoder {
    private static final List<String> NOT_THE_GAMES = List.of(
            "java.",
            "jdk.",
            "sun.",
            "com.esotericsoftware.",
            "com.artemis.",
            "com.badlogic.",
            "it.unimi.",
            "dev.offstage.core.internal.",
            "dev.offstage.history.save.internal.",
            "dev.offstage.history.internal.");

    /** What the columns of one file have between them. */
    private static final class Source {
        final byte[] bytes;
        final List<String> names = new ArrayList<>();
        final List<Decoder> begun = new ArrayList<>();

        /** Where each column starts, and where the last ends. */
        int[] bounds = {0};

        /** How many values the objects and containers so far have said that they hold. */
        long promised;

        Source(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    private final Source source;
    private final int limit;
    private final int depth;
    private int position;
    private @Nullable Decoder items;

    /** One for what was written in sequence. */
    public Decoder(byte[] payload) {
        this(new Source(payload), 0, payload.length, 0);
    }

    private Decoder(Source source, int from, int to, int depth) {
        this.source = source;
        this.depth = depth;
        position = from;
        limit = to;
    }

    /** One for what begins with its columns. If it has none, everything is in sequence. */
    public static Decoder inColumns(byte[] body) {
        Decoder main = new Decoder(body);
        int[] bounds = new int[main.count() + 1];
        for (int i = 1; i < bounds.length; i++) {
            bounds[i] = bounds[i - 1] + main.upTo(body.length - bounds[i - 1]);
        }
        require(bounds[bounds.length - 1] <= main.remaining(), "its columns are longer than it is");
        for (int i = 0; i < bounds.length; i++) {
            bounds[i] += main.position;
        }
        main.source.bounds = bounds;
        main.position = bounds[bounds.length - 1];
        return main;
    }

    /** Reports any failure to make sense of a file as damage. */
    public static <T> T guard(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (OffstageException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            StackTraceElement culprit =
                    gamesFrame(e instanceof ExceptionInInitializerError && e.getCause() != null ? e.getCause() : e);
            throw culprit == null
                    ? damaged(e.toString(), e)
                    : new OffstageException(
                            "the game's own code threw " + (e.getCause() == null ? e : e.getCause()) + " at " + culprit
                                    + ".",
                            e);
        } catch (OutOfMemoryError e) {
            throw new OffstageException(
                    "it needs more memory than there is. It is damaged, or needs a larger -Xmx.", e);
        }
    }

    /** The innermost of the game's methods that the reader had called when the exception was thrown, or null. */
    private static @Nullable StackTraceElement gamesFrame(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        // The frame next to the guard's is that of the reader itself.
        for (int i = 0; i + 1 < frames.length && !isGuard(frames[i]) && !isGuard(frames[i + 1]); i++) {
            if (NOT_THE_GAMES.stream().noneMatch(frames[i].getClassName()::startsWith)) {
                return frames[i];
            }
        }
        return null;
    }

    private static boolean isGuard(StackTraceElement frame) {
        return frame.getClassName().equals(Decoder.class.getName());
    }

    public static OffstageException damaged(String how, @Nullable Throwable cause) {
        return new OffstageException("it is damaged (" + how + "). Use another save.", cause);
    }

    public static void require(boolean sound, String otherwise) {
        if (!sound) {
            throw damaged(otherwise, null);
        }
    }

    /** Begins the next column. */
    public Decoder column() {
        return column(0);
    }

    /** The column for the content of the containers in this one. */
    public Decoder items() {
        if (items == null) {
            items = depth == Encoder.ITEM_DEPTH ? this : column(depth + 1);
        }
        return items;
    }

    private Decoder column(int depth) {
        int[] bounds = source.bounds;
        int index = source.begun.size();
        if (bounds.length == 1) {
            return this;
        }
        require(index + 1 < bounds.length, "it has too few columns");
        Decoder column = new Decoder(source, bounds[index], bounds[index + 1], depth);
        source.begun.add(column);
        return column;
    }

    /** Call on the first decoder, when everything has been read. */
    public void requireEnd() {
        require(
                remaining() == 0
                        && source.begun.size() == source.bounds.length - 1
                        && source.begun.stream().allMatch(column -> column.remaining() == 0),
                "it goes on past its end");
    }

    public long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            require(position < limit, "it is cut short");
            byte next = source.bytes[position++];
            if (next >= 0 || shift == Encoder.LAST_SHIFT) {
                return value | ((next & 0xffL) << shift);
            }
            value |= (next & 0x7fL) << shift;
        }
    }

    public long signed() {
        long zigzag = number();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public int upTo(int max) {
        long value = number();
        if (value < 0 || value > max) {
            throw damaged("it has " + value + " where at most " + max + " can be", null);
        }
        return (int) value;
    }

    /** A number of things that follow in this column, each of which takes a byte at least. */
    public int count() {
        return upTo(remaining());
    }

    /** Believes that so many more values are to come, in whichever columns, if the file can hold them. */
    public int promise(int values) {
        source.promised += values;
        require(source.promised <= source.bytes.length, "it counts more values than it can hold");
        return values;
    }

    public int remaining() {
        return limit - position;
    }

    public String text() {
        char[] text = new char[count()];
        for (int i = 0; i < text.length; i++) {
            text[i] = (char) upTo(Character.MAX_VALUE);
        }
        return new String(text);
    }

    public String name() {
        List<String> names = source.names;
        int index = upTo(names.size());
        if (index == names.size()) {
            names.add(text().intern()); // a game may compare its texts by ==
        }
        return names.get(index);
    }

    public byte[] bytes() {
        int count = count();
        require(count <= remaining(), "it is cut short");
        position += count;
        return Arrays.copyOfRange(source.bytes, position - count, position);
    }

    /** How much of the file has been read, from 0 to 1. Ask the first decoder. */
    public double fractionRead() {
        long left = remaining() + (long) source.bounds[source.bounds.length - 1] - source.bounds[source.begun.size()];
        for (Decoder column : source.begun) {
            left += column.remaining();
        }
        return 1 - left / (double) source.bytes.length;
    }
}
