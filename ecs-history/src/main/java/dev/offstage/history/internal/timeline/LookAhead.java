package dev.offstage.history.internal.timeline;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.history.internal.ticks.Line;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Simulates ticks in order to answer a question, and then puts the world back. */
public final class LookAhead {
    private final Kernel kernel;
    private final Line line;
    private final PastReader past;
    private final Forks forks;
    private final Recorder recorder;

    LookAhead(Kernel kernel, Line line, PastReader past, Forks forks, Recorder recorder) {
        this.kernel = kernel;
        this.line = line;
        this.past = past;
        this.forks = forks;
        this.recorder = recorder;
    }

    public <T extends @Nullable Object> T ask(Supplier<T> question) {
        kernel.activity().requireBetweenTicks("look ahead");
        kernel.input().requireOutsideCommand("look ahead");
        kernel.engine().requireWhole(kernel.entities().allocator().main(), "look ahead");
        try {
            return kernel.resimulation().discard(question);
        } finally {
            recorder.fitEdits();
        }
    }

    /** Asks at the cursor's tick, having got there by resimulating the kept input from an earlier one. */
    public <T extends @Nullable Object> T askAfterResimulating(long from, Supplier<T> question) {
        forks.recordProgress();
        long end = line.cursor();
        if (from > end) {
            throw new OffstageException(
                    "Tick " + from + " lies ahead of the world. Run again from " + end + " or before.");
        }
        line.indexOf(from);
        kernel.engine().requireWhole(kernel.entities().allocator().main(), "run again");
        InputEntry obstacle = Rollback.lastUnrepeatable(line.path().between(from, end));
        if (obstacle != null) {
            throw Rollback.refusal(from, obstacle.tick(), "");
        }
        FrozenImage start = past.imageAt(from);
        return kernel.resimulation().discardInFull(() -> {
            kernel.engine().restore(start);
            line.runnerBetween(from, end, kernel.entities().world()::process).runTo(end);
            return question.get();
        });
    }
}
