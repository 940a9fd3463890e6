package dev.offstage.core.internal.world;

import static java.util.Objects.requireNonNull;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.platform.Platform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state machine of what a world is busy with, and a count of how often an exception has cut that short.
 *
 * <pre>
 * IDLE --> TICK --> AFTER_TICK --> IDLE      TICK --> IDLE, if a system throws
 * IDLE --> COMMAND --> IDLE                  IDLE --> RESTORE --> IDLE
 * </pre>
 *
 * The states form a stack, because an action after a tick may seek or look ahead, and returns to its own state.
 */
public final class Activity {
    private enum State {
        IDLE,
        /** From core's system to the last of the game's. */
        TICK,
        /** The actions that follow a tick's systems, within {@code World.process()}. */
        AFTER_TICK,
        /** A command that is applied between ticks. */
        COMMAND,
        RESTORE
    }

    /** Hears how each tick ends. */
    public interface TickListener {
        /** An exception has left the tick half done. For a system's, this comes only once that has been found out. */
        void cutShort();

        /** The actions after the tick are over, perhaps by an exception. */
        void ended();
    }

    private final List<Runnable> afterTick = new ArrayList<>();
    private final List<State> outerStates = new ArrayList<>();
    private final PartialWorld partial = new PartialWorld();
    private State state = State.IDLE;
    private Runnable onEntry = () -> {};
    private @Nullable TickListener listener;
    private @Nullable Thread tickThread;
    private @Nullable Failures deferred;
    private @Nullable Runnable lastAction;
    private boolean lastTickThrew;
    private boolean resimulating;
    private int hooks;
    private int processes;
    private long interruptions;

    public PartialWorld partial() {
        return partial;
    }

    public boolean isTicking() {
        return state == State.TICK;
    }

    /** Whether a tick's systems have all run, and the actions after it are under way. */
    public boolean isEndingTick() {
        return state == State.AFTER_TICK;
    }

    /** Whether a command is being applied between ticks. */
    public boolean isInCommand() {
        return state == State.COMMAND;
    }

    public boolean isRestoring() {
        return state == State.RESTORE;
    }

    /** Whether nothing is under way, so that a change made now is the game loop's own. */
    public boolean isIdle() {
        return state == State.IDLE;
    }

    private void push(State next) {
        outerStates.add(state);
        state = next;
        enter();
    }

    private void pop() {
        state = outerStates.remove(outerStates.size() - 1);
    }

    /** Sets what {@link #enter} does. */
    public void onEntry(Runnable action) {
        onEntry = action;
    }

    /** Says that the game's code is about to be called for this world, perhaps after another world's. */
    public void enter() {
        onEntry.run();
    }

    public void listen(TickListener listener) {
        this.listener = listener;
    }

    public void afterTick(Runnable action) {
        afterTick.add(action);
    }

    public void removeAfterTick(Runnable action) {
        afterTick.remove(action);
    }

    /** Has {@code World.process()} run an action once, as the last thing that it does, when the world is at rest. */
    public void endProcessWith(Runnable action) {
        lastAction = action;
    }

    /** That action, unless the tick which has just ended was run from within another. */
    @Nullable
    Runnable takeLastAction() {
        if (!isIdle()) {
            return null;
        }
        Runnable action = lastAction;
        lastAction = null;
        return action;
    }

    /** Refuses a tick where there can be none. Returns false if the last tick turns out to have thrown. */
    public boolean prepareTick() {
        requireOutsideCommand("run a tick");
        if (isRestoring()) {
            throw new OffstageException("world.process() was called during a restore. Call it after the restore.");
        } else if (isTicking()) {
            abandonTick();
            return false;
        }
        return true;
    }

    public void beginTick() {
        lastTickThrew = false;
        deferred = null;
        tickThread = Thread.currentThread();
        push(State.TICK);
    }

    /** Has {@code World.process()} throw this once the running tick is complete. */
    public void failAfterTick(Throwable failure) {
        deferred = deferred == null ? new Failures() : deferred;
        deferred.add(failure);
    }

    /** Runs the actions after the tick, and then {@code flush}. Returns what {@link #failAfterTick} was given. */
    @Nullable
    Failures endTick(Runnable flush) {
        Failures failures = deferred;
        state = State.AFTER_TICK;
        int depth = outerStates.size();
        boolean finished = false;
        try {
            for (int i = 0; i < afterTick.size(); i++) {
                afterTick.get(i).run();
            }
            flush.run();
            finished = true;
        } finally {
            abandonTicksAbove(depth);
            pop();
            if (!finished) {
                interrupt();
                requireNonNull(listener).cutShort();
            }
            requireNonNull(listener).ended();
        }
        return failures;
    }

    private void abandonTick() {
        pop();
        lastTickThrew = true;
        interrupt();
        requireNonNull(listener).cutShort();
    }

    /** Returns the action that ends any tick which has begun since this call and has thrown. */
    public Runnable thrownTickCatcher() {
        int depth = outerStates.size();
        return () -> abandonTicksAbove(depth);
    }

    private void abandonTicksAbove(int depth) {
        while (outerStates.size() > depth && isTicking()) {
            abandonTick();
        }
    }

    /** Whether an exception left the last tick's systems half run. {@link #requireBetweenTicks} finds that out. */
    public boolean hasLastTickThrown() {
        return lastTickThrew;
    }

    /** For the end of ticks that are discarded, which do not count as the last. */
    public void setLastTickThrown(boolean thrown) {
        lastTickThrew = thrown;
    }

    /** Begins or ends a command between ticks. */
    public void setInCommand(boolean begins) {
        switchTo(State.COMMAND, begins);
    }

    /** Begins or ends a restore. */
    public void setRestoring(boolean begins) {
        switchTo(State.RESTORE, begins);
    }

    private void switchTo(State inner, boolean begins) {
        if (begins) {
            push(inner);
        } else {
            pop();
        }
    }

    public boolean isResimulating() {
        return resimulating;
    }

    public void setResimulating(boolean resimulating) {
        this.resimulating = resimulating;
    }

    /** Begins or ends a call of a hook that keeps derived state in line with logical state, such as a facet's. */
    public void setInHook(boolean begins) {
        hooks += begins ? 1 : -1;
    }

    /** Whether such a hook, or a restore listener of the game's, is running. */
    public boolean isCallingHook() {
        return hooks > 0;
    }

    /** Begins or ends a call that stands in for {@code World.process()}. */
    void setProcessing(boolean begins) {
        processes += begins ? 1 : -1;
    }

    boolean isInHook() {
        return hooks > 0 || isRestoring();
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
        if (isTicking() && hasTickThrown()) {
            abandonTick();
        }
        if (isTicking() || isRestoring()) {
            throw new OffstageException("Cannot " + action + " during a " + (isTicking() ? "tick" : "restore")
                    + ". Do it from the game loop, before or after world.process().");
        }
    }

    /** Refuses an action that would happen once more whenever the command that is being applied is resimulated. */
    public void requireOutsideCommand(String action) {
        if (isInCommand()) {
            throw new OffstageException("Cannot " + action + " from within a command, which may only change the world."
                    + " Do it from the game loop, before or after input.apply(...).");
        }
    }

    /** Artemis gives no notice of an exception that leaves {@code World.process()}, so only the stack can tell. */
    private boolean hasTickThrown() {
        return processes == 0
                && Arrays.stream(Platform.stackOf(requireNonNull(tickThread))).noneMatch(Activity::isProcess);
    }

    private static boolean isProcess(StackTraceElement frame) {
        return frame.getMethodName().equals("process") && frame.getClassName().equals(World.class.getName());
    }
}
