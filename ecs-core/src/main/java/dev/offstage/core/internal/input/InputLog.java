package dev.offstage.core.internal.input;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.input.InputEntry.Kind;
import dev.offstage.core.internal.tick.IdleTicks;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.core.internal.trace.Trace.Writer;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.internal.world.RunningTotals;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Applies a world's input, and makes an entry of it. */
public final class InputLog {
    /** Hears of each tick and edit that makes a new past. Running a known past again and looking ahead make none. */
    public interface Listener {
        /** The world is at rest at the head, and is about to go on from there. */
        void beforeChange();

        /** The head or the tick has moved on. The world may not be at rest. */
        void afterChange();
    }

    /** A stretch of play that will be taken back. Closing it puts back the head and the waiting commands. */
    public interface Aside extends AutoCloseable {
        @Override
        void close();
    }

    private final World world;
    private final Entities entities;
    private final Activity activity;
    private final RunningTotals totals;
    private final IdleTicks idle;
    private final Trace trace;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();

    private LongSupplier clock = () -> 0;
    private Consumer<Object> carryOut = edit -> {};
    private WaitingCommands waiting = new WaitingCommands();
    private InputEntry head = jump(0);
    private boolean keepsPast;
    private int asides;

    /** From the beginning of a tick to the very end of {@code World.process()}, which an exception may prevent. */
    private boolean inTick;

    private boolean inEdit;

    /** The commands of the tick that is running. */
    private List<PlayerCommand> commands = List.of();

    /** While kept input is being run: the commands that take the place of those that wait. */
    private @Nullable List<PlayerCommand> given;

    /** While input that has its entries already is being run: the head that it leads to. */
    private @Nullable InputEntry known;

    public InputLog(Entities entities, Activity activity, RunningTotals totals, IdleTicks idle, Trace trace) {
        this.trace = trace;
        this.idle = idle;
        this.entities = entities;
        this.activity = activity;
        this.totals = totals;
        world = entities.world();
        entities.onProcessed(this::endTick);
    }

    /** Says how to read the tick, and how to apply a command. */
    public void connect(LongSupplier clock, Consumer<Object> carryOut) {
        this.clock = clock;
        this.carryOut = carryOut;
    }

    /** Its delta is no tick's, so the first tick makes an entry. */
    private static InputEntry jump(long tick) {
        return new InputEntry(null, Kind.JUMP, tick, Float.NaN, List.of(), false);
    }

    /** The tick that the world is at. */
    public long tick() {
        return clock.getAsLong();
    }

    /** The last entry that the world has taken in. */
    public InputEntry head() {
        if (inTick && activity.hasLastTickThrown()) {
            breakOffTick();
        }
        return head;
    }

    /** Notes that the world is being put at a place whose head was this. */
    public void moveTo(InputEntry entry) {
        head = entry;
        inTick &= !activity.hasLastTickThrown();
    }

    /** Whether to keep entries linked to their parents, until an {@link InputPath} drops them. */
    public void keepPast(boolean keep) {
        keepsPast = keep;
    }

    /** Notes that the world has taken on a state from elsewhere. */
    public void jumped() {
        moveTo(jump(tick()));
        waiting = new WaitingCommands();
    }

    /** Notes a change between ticks that is not input, unless it only follows from something else. */
    public void changedOtherwise() {
        if (!isBusy() && given == null && !activity.isRestoring()) {
            append(Kind.BREAK, tick(), head.delta(), List.of(), false);
        }
    }

    /** Whether a tick or a command is under way, so that whatever happens follows from it. */
    private boolean isBusy() {
        head();
        return inTick || inEdit;
    }

    /** Whether a tick's systems have all run, and the actions after it are under way. */
    public boolean isEndingTick() {
        return inTick && !activity.isTicking() && !activity.hasLastTickThrown();
    }

    /** Refuses an action that would happen once more whenever the command that is being applied is run again. */
    public void requireOutsideCommand(String action) {
        if (inEdit) {
            throw new OffstageException("Cannot " + action + " from within a command, which may only change the world."
                    + " Do it from the game loop, before or after input.apply(...).");
        }
    }

    /** The same, and refuses it in play that will be taken back. */
    public void requireRealPlay(String action) {
        requireOutsideCommand(action);
        if (asides > 0) {
            throw new OffstageException(
                    "Cannot " + action + " while looking ahead or running again. Do it afterwards.");
        }
    }

    private void breakOffTick() {
        inTick = false;
        append(Kind.BREAK, tick(), head.delta(), List.of(), true);
    }

    public void addListener(Listener listener) {
        listeners.add(listener);
    }

    public void removeListener(Listener listener) {
        listeners.remove(listener);
    }

    public void submitNext(PlayerCommand command) {
        if (given == null) {
            waiting.add(WaitingCommands.NEXT, command);
        }
    }

    public void submit(long tick, PlayerCommand command) {
        if (given != null) {
            return;
        } else if (tick <= tick()) {
            throw new OffstageException("A command was submitted for tick " + tick + ", but the world is at tick "
                    + tick() + ". Submit it for a later tick, or correct the past with timeline.rollback(...).");
        }
        waiting.add(tick, command);
    }

    /** The first tick that a command waits for, which may have passed, or {@code Long.MAX_VALUE}. */
    public long nextDue() {
        return waiting.nextDue();
    }

    /** Applies a command between ticks. */
    public void apply(Object edit) {
        if (given != null) {
            return;
        }
        activity.requireBetweenTicks("apply a command");
        if (isBusy()) {
            throw new OffstageException("A command was applied from within a tick or another command. Submit it, or"
                    + " make the change directly.");
        }
        edit(edit);
    }

    private void edit(Object edit) {
        entities.settle();
        tell(Listener::beforeChange);
        totals.disturb();
        List<PlayerCommand> kept = List.of(new PlayerCommand(0, edit));
        RuntimeException refusal = null;
        boolean whole = false;
        activity.enter();
        inEdit = true;
        try {
            try {
                trace.begin(Writer.COMMAND, kept.get(0));
                carryOut.accept(edit);
            } catch (RuntimeException e) {
                refusal = e;
                activity.interrupt();
            }
            entities.settle();
            whole = true;
        } finally {
            inEdit = false;
            activity.interruptUnless(whole);
            append(
                    whole ? Kind.EDIT : Kind.BREAK,
                    tick(),
                    head.delta(),
                    whole ? kept : List.of(),
                    whole && refusal != null);
        }
        tell(Listener::afterChange);
        if (refusal != null) {
            throw refusal;
        }
    }

    /** Call first in a tick, before the clock moves over the idle ticks that are {@code skipped} and on to this one. */
    public void beginTick(long skipped) {
        requireOutsideCommand("run a tick");
        if (activity.isRestoring()) {
            return; // the tick is about to be refused
        } else if (inTick && activity.isTicking()) {
            breakOffTick();
        } else {
            head();
            tell(Listener::beforeChange);
        }
        long tick = tick() + skipped + 1;
        commands = given != null ? given : waiting.take(tick);
        if (known != null || !commands.isEmpty() || Float.compare(world.delta, head.delta()) != 0) {
            append(Kind.TICK, tick, world.delta, commands, false);
        }
        inTick = true;
    }

    /** Applies the running tick's commands. If one throws, those behind it wait for the next tick. */
    public void applyCommands() {
        int applied = 0;
        try {
            while (applied < commands.size()) {
                trace.begin(Writer.COMMAND, commands.get(applied));
                carryOut.accept(commands.get(applied++).edit());
            }
        } finally {
            while (applied < commands.size()) {
                submitNext(commands.get(applied++));
            }
        }
    }

    private void endTick(boolean finished) {
        if (inTick) {
            inTick = false;
            if (!finished) {
                breakOffTick();
            }
            tell(Listener::afterChange);
        }
    }

    private void append(Kind kind, long tick, float delta, List<PlayerCommand> kept, boolean threw) {
        if (known != null && kind != Kind.BREAK) {
            head = known;
            return;
        }
        InputEntry earlier = head.parent();
        if (!keepsPast && earlier != null) {
            earlier.forgetEarlier(); // a listener has heard of it by now
        }
        head = new InputEntry(head, kind, tick, delta, kept, threw);
    }

    private void tell(Consumer<Listener> news) {
        if (known == null && asides == 0 && !listeners.isEmpty()) {
            listeners.forEach(news);
        }
    }

    /**
     * Runs a tick on kept input, and leaves the waiting commands alone.
     *
     * @param leadsTo the head after that tick, or null to make a new past
     */
    public void runTick(float delta, List<PlayerCommand> kept, @Nullable InputEntry leadsTo, Runnable tick) {
        world.setDelta(delta);
        runKept(kept, leadsTo, tick);
    }

    /** The same for an edit. If it threw when it was first applied, what it throws now is dropped. */
    public void runEdit(Object edit, boolean threw, @Nullable InputEntry leadsTo) {
        try {
            runKept(List.of(), leadsTo, () -> edit(edit));
        } catch (RuntimeException e) {
            if (!threw || !head.threw()) {
                throw e;
            }
        }
    }

    private void runKept(List<PlayerCommand> kept, @Nullable InputEntry leadsTo, Runnable action) {
        head();
        given = kept;
        known = leadsTo;
        try {
            action.run();
        } finally {
            given = null;
            known = null;
        }
    }

    /** Prepares to run the entries that follow the head again. {@code tick} runs one tick of the game. */
    public Rerun rerun(List<InputEntry> entries, Runnable tick) {
        return new Rerun(this, idle, entries, tick);
    }

    public Aside setAside() {
        InputEntry headBefore = head();
        WaitingCommands waitingBefore = waiting;
        waiting = waiting.copy();
        asides++;
        return () -> {
            asides--;
            waiting = waitingBefore;
            moveTo(headBefore);
        };
    }
}
