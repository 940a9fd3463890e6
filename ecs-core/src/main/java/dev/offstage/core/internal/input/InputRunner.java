package dev.offstage.core.internal.input;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.input.InputEntry.Kind;
import dev.offstage.core.internal.tick.IdleTicks;
import dev.offstage.core.internal.world.Failures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Resimulates recorded input, from the tick that the world is at. The head follows the same entries until a correction
 * changes something; from there on it is a new past, with new entries.
 */
public final class InputRunner {
    private record Correction(int player, List<PlayerCommand> commands) {}

    private final InputLog log;
    private final World world;
    private final IdleTicks idle;
    private final List<InputEntry> entries;
    private final Runnable tick;
    private final NavigableMap<Long, List<Correction>> corrections = new TreeMap<>();
    private final Failures failures = new Failures();
    private InputEntry last;
    private int next;
    private boolean newPast;
    private boolean repeatsDraws = true;

    InputRunner(InputLog log, World world, IdleTicks idle, List<InputEntry> entries, Runnable tick) {
        this.log = log;
        this.world = world;
        this.idle = idle;
        this.entries = entries;
        this.tick = tick;
        last = log.head();
    }

    /** Replaces a player's commands of a tick that is still to run. Each is an edit, or from {@link InputLog#command}. */
    public void correct(long tick, int player, List<?> edits) {
        List<PlayerCommand> commands = new ArrayList<>();
        edits.forEach(edit -> commands.add(edit instanceof PlayerCommand kept ? kept : log.command(player, edit)));
        corrections.computeIfAbsent(tick, unused -> new ArrayList<>()).add(new Correction(player, commands));
    }

    /** Leaves out the draws from libGDX's generator between ticks, as another machine that has only the commands would. */
    public InputRunner withoutDraws() {
        repeatsDraws = false;
        return this;
    }

    private void repeatDraws(InputEntry entry) {
        if (repeatsDraws && !newPast) {
            log.restoreGenerator(entry.generator());
        }
    }

    /** Throws what a command has thrown in this run and never before. A command that throws does not stop the run. */
    public void throwFailure() {
        failures.throwFirst();
    }

    /** Whether the next thing that happened cannot be resimulated. */
    public boolean isBlocked() {
        InputEntry entry = upNext();
        return entry != null && !entry.isRepeatable();
    }

    /** Passes the next entry, which {@link #isBlocked blocks} the way. The caller makes that change by other means. */
    public void skip() {
        last = entries.get(next++);
        if (newPast) {
            log.changedOtherwise();
        } else {
            log.moveTo(last);
        }
    }

    /** Passes the next entry if it is a trace, and says whether it was. Its write is not made. */
    public boolean skipTrace() {
        InputEntry entry = upNext();
        if (entry == null || entry.kind() != Kind.TRACE) {
            return false;
        }
        last = entries.get(next++);
        if (!newPast) {
            log.moveTo(last);
        }
        return true;
    }

    /** Applies the next edit, if one was made on the world's tick. */
    public boolean edit() {
        while (skipTrace()) {
            // The condition has passed it.
        }
        InputEntry entry = upNext();
        if (entry == null || entry.kind() != Kind.EDIT) {
            return false;
        }
        last = entries.get(next++);
        repeatDraws(entry);
        runEdit(entry.commands().get(0), newPast ? null : entry, failures);
        return true;
    }

    /** Applies the edits that are left on the world's tick, and runs the next one. */
    public void tick() {
        applyEdits();
        if (isBlocked()) {
            throw new OffstageException("Tick " + log.tick() + " cannot be run again: the world was changed there by"
                    + " something that is not input. Use simulation.input().apply(...) in place of"
                    + " simulation.edit(...) between ticks.");
        }
        List<PlayerCommand> kept = List.of();
        boolean entered = upNext() != null;
        if (entered) {
            last = entries.get(next++);
            kept = last.commands();
        }
        long due = log.tick() + 1;
        List<PlayerCommand> commands = corrections.isEmpty() ? kept : corrected(due, kept);
        newPast |= !commands.equals(kept);
        if (entered) {
            repeatDraws(last);
        }
        runTick(0, last.delta(), commands, newPast ? null : last, failures);
    }

    /** Runs the next tick and then, if idle ones follow, jumps over them and runs one more, no later than {@code limit}. */
    public void leap(long limit) {
        tick();
        long now = log.tick();
        long end = next < entries.size() ? Math.min(limit, entries.get(next).tickBefore()) : limit;
        Long corrected = corrections.isEmpty() ? null : corrections.higherKey(now);
        long skipped = idle.count(now, (corrected == null ? end : Math.min(end, corrected - 1)) - now - 1);
        if (skipped > 0) {
            runTick(skipped, last.delta(), List.of(), newPast ? null : last, failures);
        }
    }

    /** Runs to a tick, and applies the edits that its record has. */
    public void runTo(long target) {
        while (log.tick() < target) {
            leap(target);
        }
        for (InputEntry entry = upNext();
                entry != null && entry.inRecord && (skipTrace() || edit());
                entry = upNext()) {
            // The condition has applied it.
        }
    }

    /** Applies the edits that are left on the world's tick, as far as a break. */
    public void applyEdits() {
        while (edit()) {
            // The condition has applied it.
        }
    }

    /** The next entry, unless a tick without one comes first. */
    private @Nullable InputEntry upNext() {
        return next < entries.size() && entries.get(next).tickBefore() <= log.tick() ? entries.get(next) : null;
    }

    private List<PlayerCommand> corrected(long due, List<PlayerCommand> kept) {
        List<PlayerCommand> commands = new ArrayList<>(kept);
        for (Correction correction : corrections.getOrDefault(due, List.of())) {
            commands.removeIf(command -> command.player() == correction.player());
            commands.addAll(correction.commands());
        }
        commands.sort(Comparator.comparingInt(PlayerCommand::player));
        return List.copyOf(commands);
    }

    /** Runs a tick of a replay, after jumping over idle ones, and leaves the waiting commands alone. Returns what its commands have thrown. */
    public Failures playTick(long skipped, float delta, List<PlayerCommand> commands) {
        Failures thrown = new Failures();
        runTick(skipped, delta, commands, null, thrown);
        return thrown;
    }

    /** The same for an edit of a replay. What it throws is passed on, unless it {@code threw} when it was recorded. */
    public void playEdit(Object edit, boolean threw) {
        PlayerCommand command = new PlayerCommand(0, edit);
        command.failed = threw;
        Failures thrown = new Failures();
        runEdit(command, null, thrown);
        thrown.throwFirst();
    }

    /** @param leadsTo the head after that tick, or null to make a new past */
    private void runTick(
            long skipped, float delta, List<PlayerCommand> commands, @Nullable InputEntry leadsTo, Failures thrown) {
        long due = log.tick() + skipped + 1;
        world.setDelta(delta);
        log.runOn(new InputLog.Kept(commands, leadsTo, thrown), () -> idle.jumpAnd(skipped, tick));
        if (log.tick() != due) {
            throw new OffstageException(
                    "Running tick " + due + " on its kept input left the world at tick " + log.tick()
                            + ". Let the game's tick call world.process() exactly once, and keep Simulation enabled.");
        }
    }

    private void runEdit(PlayerCommand command, @Nullable InputEntry leadsTo, Failures thrown) {
        log.runOn(new InputLog.Kept(List.of(), leadsTo, thrown), () -> log.edit(command, thrown::add));
    }
}
