package dev.offstage.history.save.internal;

import com.esotericsoftware.kryo.io.Input;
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

    private final Input in;
    private final List<String> names = new ArrayList<>();

    public Decoder(byte[] payload) {
        in = new Input(payload);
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
        return Arrays.stream(thrown.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().equals(Decoder.class.getName()))
                .filter(frame -> !frame.getClassName().equals("dev.offstage.history.save.Saves"))
                .filter(frame -> NOT_THE_GAMES.stream().noneMatch(frame.getClassName()::startsWith))
                .findFirst()
                .orElse(null);
    }

    static OffstageException damaged(String how, @Nullable Throwable cause) {
        return new OffstageException("it is damaged (" + how + "). Use another save.", cause);
    }

    static void require(boolean sound, String otherwise) {
        if (!sound) {
            throw damaged(otherwise, null);
        }
    }

    long number() {
        return in.readVarLong(true);
    }

    long signed() {
        return in.readVarLong(false);
    }

    public int upTo(int max) {
        long value = number();
        if (value < 0 || value > max) {
            throw damaged("it has " + value + " where at most " + max + " can be", null);
        }
        return (int) value;
    }

    /** A number of things that follow, each of which takes a byte at least. */
    int count() {
        return upTo(remaining());
    }

    int remaining() {
        return in.limit() - in.position();
    }

    public String text() {
        char[] text = new char[count()];
        for (int i = 0; i < text.length; i++) {
            text[i] = (char) upTo(Character.MAX_VALUE);
        }
        return new String(text);
    }

    String name() {
        int index = upTo(names.size());
        if (index == names.size()) {
            names.add(text().intern()); // a game may compare its texts by ==
        }
        return names.get(index);
    }
}
