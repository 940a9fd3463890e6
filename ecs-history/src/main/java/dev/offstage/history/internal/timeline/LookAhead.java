package dev.offstage.history.internal.timeline;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.input.InputEntry;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Simulates ticks in order to answer a question, and then puts the world back. */
public final class LookAhead {
    private LookAhead() {}

    public static <T extends @Nullable Object> T ask(Recording recording, Supplier<T> question) {
        recording.activity().requireBetweenTicks("look ahead");
        recording.input().requireOutsideCommand("look ahead");
        recording.engine().requireWhole(recording.block(), "look ahead");
        return recording.kernel().resimulation().discard(question);
    }

    /** Asks at the cursor's tick, having got there by resimulating the kept input from an earlier one. */
    public static <T extends @Nullable Object> T askAfterRunningAgain(
            Recording recording, long from, Supplier<T> question) {
        long end = recording.cursor();
        if (from > end) {
            throw new OffstageException(
                    "Tick " + from + " lies ahead of the world. Run again from " + end + " or before.");
        }
        recording.indexOf(from);
        recording.engine().requireWhole(recording.block(), "run again");
        InputEntry obstacle = Rollback.lastUnrepeatable(recording.path().between(from, end));
        if (obstacle != null) {
            throw Rollback.refusal(from, obstacle.tick(), "");
        }
        FrozenImage start = recording.imageAt(from);
        return recording.kernel().resimulation().discardInFull(() -> {
            recording.runnerFrom(from, start, end).runTo(end);
            return question.get();
        });
    }
}
