package dev.offstage.core.internal.world;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a world is busy with, and how often an exception has cut that short. */
public final class Activity {
    private final List<Runnable> afterTick = new ArrayList<>();
    private Runnable onEntry = () -> {};
    private boolean ticking;
    private @Nullable Thread tickThread;
    private boolean lastTickThrew;
    private boolean restoring;
    private boolean resimulating;
    private long interruptions;

    public boolean isTicking() {
        return ticking;
    }

    /** Sets what {@link #enter} does. */
    public void onEntry(Runnable action) {
        onEntry = action;
    }

    /** Says that the game's code is about to be called for this world, perhaps after another world's. */
    public void enter() {
        onEntry.run();
    }

    public void beginTick() {
        if (restoring) {
            throw new OffstageException("world.process() was called during a restore. Call it after the restore.");
        }
        if (ticking) {
            interrupt();
        }
        enter();
        ticking = true;
        lastTickThrew = false;
        tickThread = Thread.currentThread();
    }

    /** Whether an exception left the last tick's systems half run. {@link #requireBetweenTicks} finds that out. */
    public boolean hasLastTickThrown() {
        return lastTickThrew;
    }

    public void afterTick(Runnable action) {
        afterTick.add(action);
    }

    void endTick() {
        if (!ticking) {
            return;
        }
        ticking = false;
        boolean finished = false;
        try {
            for (int i = 0; i < afterTick.size(); i++) {
                afterTick.get(i).run();
            }
            finished = true;
        } finally {
            interruptUnless(finished);
        }
    }

    public boolean isRestoring() {
        return restoring;
    }

    public void setRestoring(boolean restoring) {
        this.restoring = restoring;
        if (restoring) {
            enter();
        }
    }

    public boolean isResimulating() {
        return resimulating;
    }

    public void setResimulating(boolean resimulating) {
        this.resimulating = resimulating;
    }

    /** Notes that some work was left half done, so that derived state can no longer be trusted. */
    public void interrupt() {
        interruptions++;
    }

    /** The same, for a {@code finally} block. */
    public void interruptUnless(boolean finished) {
        if (!finished) {
            interrupt();
        }
    }

    /** Grows with each interruption. A tick that threw is counted by the next one, or by {@link #requireBetweenTicks}. */
    public long interruptions() {
        return interruptions;
    }

    /** Refuses an action that needs the world at rest. */
    public void requireBetweenTicks(String action) {
        if (ticking && hasTickThrown()) {
            ticking = false;
            lastTickThrew = true;
            interrupt();
        }
        if (ticking || restoring) {
            throw new OffstageException("Cannot " + action + " during a " + (ticking ? "tick" : "restore")
                    + ". Do it from the game loop, before or after world.process().");
        }
    }

    /** Artemis gives no notice of an exception that leaves {@code World.process()}, so only the stack can tell. */
    private boolean hasTickThrown() {
        return Arrays.stream(Platform.stackOf(requireNonNull(tickThread))).noneMatch(Activity::isProcess);
    }

    private static boolean isProcess(StackTraceElement frame) {
        return frame.getMethodName().equals("process") && frame.getClassName().equals(World.class.getName());
    }
}
