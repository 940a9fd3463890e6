package dev.offstage.core.internal.input;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.input.InputEntry.Kind;
import dev.offstage.core.internal.table.Model;
import dev.offstage.core.internal.tick.IdleTicks;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.core.internal.trace.Trace.Writer;
import dev.offstage.core.internal.world.Activity;
import dev.offstage.core.internal.world.Entities;
import dev.offstage.core.internal.world.Failures;
import dev.offstage.core.internal.world.RunningTotals;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Applies a world's input, and logs it as {@link InputEntry} objects. */
public final class InputLog {
    /** Hears of each tick and edit that makes a new past. Resimulating a known past and looking ahead make none. */
    public interface Listener {
        /** The world is at rest at the head, and is about to go on from there. */
        void beforeChange();

        /** The head or the tick has moved on. The world may not be at rest. */
        void afterChange();
    }

    /** A command and the tick that it waits for, where 0 stands for whichever runs next. */
    public record Waiting(long due, PlayerCommand command) {}

    /**
     * The input of a tick or an edit that is not live.
     *
     * @param leadsTo its entry, or null to make a new past
     * @param failures takes what its commands throw for the first time
     */
    record Kept(List<PlayerCommand> commands, @Nullable InputEntry leadsTo, Failures failures) {}

    /** A run of ticks that will be taken back. Closing it puts back the head and the waiting commands. */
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
    private final CommandCopier copier;
    private final OutsideDraws draws;
    /** Those who wait for the next tick or edit to make an entry. */
    private final List<Consumer<InputEntry>> awaitingEntry = new ArrayList<>();

    private final List<Listener> listeners = new CopyOnWriteArrayList<>();

    private LongSupplier clock = () -> 0;
    private Consumer<Object> carryOut = edit -> {};
    private WaitingCommands waiting = new WaitingCommands();
    private InputEntry head = jump(0);

    private boolean keepsPast;
    private int asides;

    /** The commands of the tick that is running. */
    private List<PlayerCommand> commands = List.of();

    /** Null while input is live. */
    private @Nullable Kept kept;

    public InputLog(
            Entities entities, Activity activity, RunningTotals totals, IdleTicks idle, Trace trace, Model model) {
        this.trace = trace;
        this.idle = idle;
        this.entities = entities;
        this.activity = activity;
        this.totals = totals;
        world = entities.world();
        copier = new CommandCopier(model);
        draws = new OutsideDraws(model);
        activity.afterTick(this::keepDrawsOfTick);
        activity.listen(new Activity.TickListener() {
            @Override
            public void cutShort() {
                keepDrawsOfTick();
                append(Kind.BREAK, tick(), head.delta(), List.of(), true);
            }

            @Override
            public void ended() {
                tell(Listener::afterChange);
            }
        });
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
        return head;
    }

    /** Notes that the world is being put at a place whose head was this. */
    public void moveTo(InputEntry entry) {
        head = entry;
        draws.inARun = null;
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
        if (activity.isIdle() && kept == null) {
            append(Kind.BREAK, tick(), head.delta(), List.of(), false);
        }
    }

    /** The same for a change to undeclared state alone. */
    public void traced() {
        if (activity.isIdle() && kept == null) {
            append(Kind.TRACE, tick(), head.delta(), List.of(), false);
        }
    }

    /** Whether a tick's systems have all run, and the actions after it are under way. */
    public boolean isEndingTick() {
        return activity.isEndingTick();
    }

    /** Refuses an action that would happen once more whenever the command that is being applied is resimulated. */
    public void requireOutsideCommand(String action) {
        activity.requireOutsideCommand(action);
    }

    /** The same, and refuses it in play that will be taken back. */
    public void requireRealPlay(String action) {
        requireOutsideCommand(action);
        if (asides > 0) {
            throw new OffstageException(
                    "Cannot " + action + " while looking ahead or running again. Do it afterwards.");
        }
    }

    public void addListener(Listener listener) {
        listeners.add(listener);
    }

    public void removeListener(Listener listener) {
        listeners.remove(listener);
    }

    /** Has the tick or edit that a listener is being told of make an entry, and hands that over. */
    public void onEntry(Consumer<InputEntry> action) {
        awaitingEntry.add(action);
    }

    private void handOverEntry() {
        if (!awaitingEntry.isEmpty()) {
            awaitingEntry.forEach(action -> action.accept(head));
            awaitingEntry.clear();
        }
    }

    private boolean makesKeptEntries() {
        return known() == null && asides == 0 && (keepsPast || !listeners.isEmpty());
    }

    /** Whether a tick needs the generator's state shows only at its end, so it may get its entry then. */
    private void keepDrawsOfTick() {
        long[] state = draws.endStep();
        if (state != null) {
            if (head.kind() != Kind.TICK || head.tick() != tick()) {
                append(Kind.TICK, tick(), head.delta(), List.of(), false);
            }
            head.setGenerator(state);
        }
    }

    /** Gives libGDX's generator the state that an entry has for it, if that has any. */
    public void restoreGenerator(long[] state) {
        if (state.length > 0) {
            draws.restore(state);
        }
    }

    /** A command as it is now, whatever the game does with the object later. One that cannot be kept is refused. */
    public PlayerCommand command(int player, Object edit) {
        return copier.keep(player, edit);
    }

    public void submitNext(PlayerCommand command) {
        if (kept == null) {
            waiting.add(WaitingCommands.NEXT, command);
        }
    }

    public void submit(long tick, PlayerCommand command) {
        if (kept != null) {
            return;
        } else if (tick <= tick()) {
            throw new OffstageException("A command was submitted for tick " + tick + ", but the world is at tick "
                    + tick() + ". Submit it for a later tick, or correct the past with timeline.rollback(...).");
        }
        waiting.add(tick, command);
    }

    /** The commands whose tick has not come, in the order in which they were submitted. */
    public List<Waiting> waiting() {
        return waiting.list();
    }

    /** Puts these in the place of the commands that wait. */
    public void setWaiting(List<Waiting> commands) {
        waiting = new WaitingCommands();
        commands.forEach(it -> waiting.add(it.due(), it.command()));
    }

    /** The first tick that a command waits for, which may have passed, or {@code Long.MAX_VALUE}. */
    public long nextDue() {
        return waiting.nextDue();
    }

    /** Applies a command between ticks. */
    public void apply(Object edit) {
        if (kept != null) {
            return;
        }
        activity.requireBetweenTicks("apply a command");
        activity.partial().requireWhole();
        if (!activity.isIdle()) {
            throw new OffstageException("A command was applied from within a tick or another command. Submit it, or"
                    + " make the change directly.");
        }
        Failures failures = new Failures();
        edit(command(0, edit), failures::add);
        failures.throwFirst();
    }

    void edit(PlayerCommand command, Consumer<Throwable> onFailure) {
        entities.settle();
        tell(Listener::beforeChange);
        totals.disturb();
        boolean threw = false;
        boolean whole = false;
        draws.beginStep(makesKeptEntries());
        activity.setInCommand(true);
        try {
            threw = !carryOut(command, onFailure);
            entities.settle();
            whole = true;
        } finally {
            activity.setInCommand(false);
            activity.interruptUnless(whole);
            append(
                    whole ? Kind.EDIT : Kind.BREAK,
                    tick(),
                    head.delta(),
                    whole ? List.of(command) : List.of(),
                    whole && threw);
            head.setGenerator(Objects.requireNonNullElse(draws.endStep(), head.generator()));
            handOverEntry();
        }
        tell(Listener::afterChange);
    }

    /** Returns false if the command throws. Running out of memory or stack would not repeat, so that is passed on. */
    private boolean carryOut(PlayerCommand command, Consumer<Throwable> onFailure) {
        trace.begin(Writer.COMMAND, command);
        try {
            carryOut.accept(command.edit());
            return true;
        } catch (VirtualMachineError e) {
            throw e;
        } catch (Throwable failure) {
            activity.interrupt(); // it may have come out of the middle of a call to the library
            if (kept == null) {
                onFailure.accept(failure);
            } else if (!command.failed) {
                kept.failures.add(failure);
            }
            command.failed = true;
            return false;
        }
    }

    /** Begins a tick, before the clock moves over the idle ticks that are {@code skipped} and on to this one. */
    public void beginTick(long skipped) {
        if (activity.prepareTick()) {
            tell(Listener::beforeChange);
        }
        long tick = tick() + skipped + 1;
        commands = kept != null ? kept.commands : waiting.take(tick);
        if (known() != null
                || !commands.isEmpty()
                || !awaitingEntry.isEmpty()
                || Float.compare(world.delta, head.delta()) != 0) {
            append(Kind.TICK, tick, world.delta, commands, false);
        }
        handOverEntry();
        draws.beginStep(makesKeptEntries());
        activity.beginTick();
    }

    /** Applies the running tick's commands. What they throw reaches the game once the tick is complete. */
    public void applyCommands() {
        for (int i = 0; i < commands.size(); i++) {
            carryOut(commands.get(i), activity::failAfterTick);
        }
    }

    private void append(Kind kind, long tick, float delta, List<PlayerCommand> applied, boolean threw) {
        InputEntry known = known();
        if (known != null && kind != Kind.BREAK) {
            head = known;
            return;
        }
        InputEntry earlier = head.parent();
        if (!keepsPast && earlier != null) {
            earlier.forgetEarlier(); // a listener has heard of it by now
        }
        head = new InputEntry(head, kind, tick, delta, applied, threw);
    }

    private void tell(Consumer<Listener> news) {
        if (known() == null && asides == 0) {
            listeners.forEach(news);
        }
    }

    /** Runs a tick or an edit on kept input, in the place of the commands that wait. */
    void runOn(Kept input, Runnable action) {
        Kept outer = kept;
        kept = input;
        try {
            action.run();
        } finally {
            kept = outer;
        }
    }

    /** The head that the running tick or edit leads to, or null if it makes a new past. */
    private @Nullable InputEntry known() {
        return kept == null ? null : kept.leadsTo;
    }

    /** Prepares to resimulate the entries that follow the head, or with none to play a replay. {@code tick} runs one tick of the game. */
    public InputRunner runner(List<InputEntry> entries, Runnable tick) {
        return new InputRunner(this, world, idle, entries, tick);
    }

    public Aside setAside() {
        InputEntry headBefore = head();
        WaitingCommands waitingBefore = waiting;
        long[] generatorBefore = draws.inARun;
        waiting = waiting.copy();
        asides++;
        Kept keptBefore = kept;
        kept = null;
        return () -> {
            kept = keptBefore;
            asides--;
            waiting = waitingBefore;
            moveTo(headBefore);
            draws.inARun = generatorBefore;
        };
    }
}
