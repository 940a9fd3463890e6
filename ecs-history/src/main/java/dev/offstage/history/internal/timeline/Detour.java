package dev.offstage.history.internal.timeline;

import com.artemis.BaseSystem;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.Image;
import java.util.ArrayList;
import java.util.List;

/**
 * A while in which the game runs without a trace in the timeline: its ticks take no time, log no events and make no
 * input, and what they do to time streams is undone. Putting the world back is the caller's job.
 */
public final class Detour implements AutoCloseable {
    private final Kernel kernel;
    private final List<Runnable> undoing = new ArrayList<>();

    public Detour(Recording recording) {
        kernel = recording.kernel();
        recording.states().beforeDetour();
        undoing.add(recording.states()::afterDetour);
        undoing.add(spareBystanders(recording));
        undoing.add(recording.beginDetour());
        undoing.add(kernel.input().setAside()::close);
        recording.sideLogs().forEach(log -> undoing.add(log.setAside()));
    }

    /** Disables the systems that only present. The result enables them, and undoes any change to the time streams. */
    public static Runnable spareBystanders(Recording recording) {
        List<Image> images = new ArrayList<>();
        for (Recording stream :
                recording.entities().world().getSystem(Recordings.class).streams()) {
            images.add(recording.engine().capture(stream.block()));
        }
        List<BaseSystem> resting =
                new ArrayList<>(recording.kernel().idleTicks().presenters());
        resting.removeIf(system -> !system.isEnabled());
        resting.forEach(system -> system.setEnabled(false));
        return () -> {
            resting.forEach(system -> system.setEnabled(true));
            images.forEach(recording.engine()::undo);
        };
    }

    /** Lets the world be written again, also if a tick has thrown. */
    public void endTicking() {
        kernel.activity().requireBetweenTicks("come back from running ahead");
    }

    @Override
    public void close() {
        for (int i = undoing.size() - 1; i >= 0; i--) {
            undoing.get(i).run();
        }
    }
}
