package dev.offstage.history.internal.timeline;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputRunner;
import dev.offstage.core.internal.input.PlayerCommand;
import dev.offstage.core.internal.input.Resimulation;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.internal.timeline.UndoPoints.Point;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Corrects the commands of past ticks, and resimulates to the present. If that fails, the timeline stays as it was. */
public final class Rollback {
    private record Slot(long tick, int player) {}

    /** A record to make again, after so many of its tick's edits, and the undo point that it had there, if any. */
    private record Stop(long tick, int edits, @Nullable Point point) {}

    private final Recorder recorder;
    private final Mover mover;
    private final Retention retention;
    private final Line line;
    private final InputLog input;
    private final World world;
    private final Resimulation resimulation;
    private final Forks forks;
    private final UndoSteps steps;
    private final InputCheck check;
    private final Map<Slot, List<PlayerCommand>> noted = new LinkedHashMap<>();

    Rollback(
            Kernel kernel,
            Line line,
            Recorder recorder,
            Mover mover,
            Retention retention,
            Forks forks,
            UndoSteps steps,
            InputCheck check) {
        this.line = line;
        this.recorder = recorder;
        this.mover = mover;
        this.retention = retention;
        this.forks = forks;
        this.steps = steps;
        this.check = check;
        input = kernel.input();
        world = kernel.entities().world();
        resimulation = kernel.resimulation();
    }

    public void note(long tick, int player, List<?> commands) {
        if (!isCorrectable(tick)) {
            throw notCorrectable(tick);
        } else if (player < 0) {
            throw new OffstageException("The player's number is " + player + ": number the players from 0.");
        }
        noted.put(
                new Slot(tick, player),
                commands.stream().map(edit -> input.command(player, edit)).collect(toList()));
    }

    /** Drops the corrections that wait, with the past that they were for. */
    public void forget() {
        noted.clear();
    }

    private boolean isCorrectable(long tick) {
        line.requireRecord();
        return tick > line.ticks().oldest() && tick <= Math.max(line.ticks().newest(), line.now());
    }

    private OffstageException notCorrectable(long tick) {
        return new OffstageException("Tick " + tick + " cannot be corrected: choose one from "
                + (line.ticks().oldest() + 1) + " to " + Math.max(line.ticks().newest(), line.now())
                + ". Submit the commands of a later tick, or keep more history for an earlier one.");
    }

    /**
     * Applies what was noted, and returns whether that changed any input. If it throws, the corrections that are to blame
     * are dropped, and the others stay noted.
     */
    public boolean run() {
        if (noted.isEmpty()) {
            return false;
        }
        forks.recordProgress();
        for (Slot slot : noted.keySet()) {
            if (!isCorrectable(slot.tick)) { // the timeline has changed since
                noted.keySet().removeIf(other -> !isCorrectable(other.tick));
                throw notCorrectable(slot.tick);
            }
        }
        noted.entrySet().removeIf(it -> it.getValue().equals(commandsOf(it.getKey())));
        if (noted.isEmpty()) {
            return false;
        }
        long first = noted.keySet().stream().mapToLong(Slot::tick).min().orElseThrow();
        long base = line.ticks().beside(first - 1, 0);
        int count = noted.size();
        InputRunner runner;
        try {
            requireOnlyInputAfter(base);
            runner = resimulate(base);
        } catch (Throwable failure) {
            if (noted.size() == count) {
                dropLatestUpTo(first);
            }
            throw failure;
        }
        noted.clear();
        check.trust(base);
        if (check.lostWrites.carryOver()) {
            recorder.recordWithoutEvicting();
        }
        forks.forgetRedo(); // it would bring the uncorrected past back
        retention.enforce();
        runner.throwFailure();
        return true;
    }

    private List<PlayerCommand> commandsOf(Slot slot) {
        InputEntry entry = line.path().at(slot.tick);
        while (entry != null && entry.tick() == slot.tick && entry.kind() != InputEntry.Kind.TICK) {
            entry = entry.parent();
        }
        return entry == null || entry.tick() != slot.tick
                ? List.of()
                : entry.commands().stream()
                        .filter(command -> command.player() == slot.player)
                        .collect(toList());
    }

    /** Refuses a rollback that would lose a change, before anything is moved. */
    private void requireOnlyInputAfter(long base) {
        if (line.isInPast() && !mover.isAdrift()) {
            recorder.noteEdits();
            if (!line.isAtRecord()) {
                throw new OffstageException("Cannot roll back: the world has been changed at tick " + line.cursor()
                        + ", in the past, and that change would be lost. Record it, or seek to drop it.");
            }
        }
        InputEntry obstacle =
                lastUnrepeatable(line.path().between(base, line.ticks().newest()));
        InputCheck.Miss miss = obstacle != null ? null : check.findMissAfter(base, recorder.findsEveryEdit());
        if (obstacle != null || miss != null) {
            long tick =
                    obstacle != null ? obstacle.tick() : requireNonNull(miss).tick();
            long reachable = obstacle == null || !line.recordOf(tick).isBefore(new Moment(tick, obstacle))
                    ? tick
                    : line.ticks().beside(tick, 1);
            noted.keySet().removeIf(slot -> slot.tick <= reachable);
            OffstageException refusal = refusal(base, tick, miss == null ? "" : " (" + miss.difference() + ")");
            boolean drawn = miss != null
                    && line.path().between(base, tick).stream().anyMatch(entry -> entry.generator().length > 0);
            throw drawn
                    ? new OffstageException(refusal.getMessage() + " If drawing takes numbers from MathUtils.random"
                            + " between ticks, give it a generator of its own.")
                    : refusal;
        }
    }

    static @Nullable InputEntry lastUnrepeatable(List<InputEntry> entries) {
        return entries.stream()
                .filter(entry -> !entry.isRepeatable())
                .reduce((a, b) -> b)
                .orElse(null);
    }

    static OffstageException refusal(long from, long tick, String detail) {
        return new OffstageException("The ticks after " + from + " cannot be run again: on tick " + tick
                + " the world was changed by something that is not input" + detail + ". Make such changes with"
                + " simulation.input().apply(...) or submit(...).");
    }

    private InputRunner resimulate(long base) {
        long newest = line.ticks().newest();
        List<InputEntry> entries = line.path().between(base, newest);
        List<Stop> stops = stopsAfter(base);
        // At the present, the game may have set the next tick's delta already.
        float delta = line.isInPast() ? line.ticks().delta(line.ticks().size() - 1) : world.delta;
        Forks.Guard guard = forks.guard();
        try {
            mover.moveTo(base);
            forks.commands.resetToEnd(); // the kept input has them
            InputRunner runner = input.runner(entries, world::process);
            noted.forEach((slot, commands) -> runner.correct(slot.tick, slot.player, commands));
            resimulation.keep(() -> play(runner, stops));
            check.lostWrites.requireNoConflict();
            return runner;
        } catch (Throwable failure) {
            dropLatestUpTo(line.now());
            try {
                if (!forks.putBack(guard)) {
                    mover.moveTo(line.ticks().beside(newest, 0));
                }
            } catch (Throwable again) {
                UndoSteps.suppress(failure, again);
            }
            throw failure;
        } finally {
            forks.unguard(guard);
            world.setDelta(delta);
        }
    }

    /** Blames a failure on the last correction that had been reached. */
    private void dropLatestUpTo(long tick) {
        noted.keySet().stream()
                .filter(slot -> slot.tick <= tick)
                .max(comparingLong(Slot::tick))
                .ifPresent(noted::remove);
    }

    private List<Stop> stopsAfter(long base) {
        Deque<Point> points = new ArrayDeque<>();
        for (Point point = forks.points.last(); point != null && point.tick() > base; point = point.previous()) {
            points.push(point);
        }
        List<Stop> stops = new ArrayList<>();
        Ticks ticks = line.ticks();
        for (int i = ticks.floor(base) + 1; i < ticks.size(); i++) {
            long tick = ticks.tick(i);
            while (!points.isEmpty() && points.peek().tick() == tick) {
                Point point = points.pop();
                stops.add(new Stop(tick, editsOn(tick, point.copy.head()), point));
            }
            stops.add(new Stop(tick, editsOn(tick, line.path().at(tick)), null));
        }
        return stops;
    }

    private static int editsOn(long tick, InputEntry head) {
        int edits = 0;
        for (InputEntry entry = head; entry != null && entry.tick() == tick; entry = entry.parent()) {
            edits += entry.kind() == InputEntry.Kind.EDIT ? 1 : 0;
        }
        return edits;
    }

    private void play(InputRunner runner, List<Stop> stops) {
        int edits = 0;
        for (Stop stop : stops) {
            for (; line.now() < stop.tick; edits = 0) {
                runner.leap(stop.tick);
            }
            for (; edits < stop.edits; edits++) {
                runner.edit();
            }
            recorder.recordWithoutEvicting();
            if (stop.point != null) {
                steps.repeatPoint(stop.point);
            }
        }
    }
}
