package dev.offstage.history.internal.timeline;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.input.InputEntry;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the game for the sake of a question, and takes it back. */
public final class LookAhead {
    private LookAhead() {}

    public static <T extends @Nullable Object> T ask(Recording recording, Supplier<T> question) {
        recording.activity().requireBetweenTicks("look ahead");
        recording.input().requireOutsideCommand("look ahead");
        recording.engine().requireWhole(recording.block(), "look ahead");
        try (Detour detour = new Detour(recording)) {
            FrozenImage start = recording.engine().freeze();
            try {
                return question.get();
            } finally {
                detour.endTicking();
                recording.engine().restore(start);
            }
        }
    }

    /** Asks at the cursor's tick, having got there by running the kept input from an earlier one. */
    public static <T extends @Nullable Object> T askAfterRunningAgain(
            Recording recording, long from, Supplier<T> question) {
        long end = recording.cursor();
        if (from > end) {
            throw new OffstageException(
                    "Tick " + from + " lies ahead of the world. Run again from " + end + " or before.");
        }
        recording.indexOf(from);
        List<InputEntry> entries = Rollback.repeatable(recording, from, end);
        World world = recording.entities().world();
        float delta = world.delta;
        recording.moveTo(from, false);
        try {
            return ask(recording, () -> {
                recording.input().rerun(entries, world::process).runTo(end);
                return question.get();
            });
        } finally {
            recording.moveTo(end, false);
            world.setDelta(delta);
        }
    }
}
