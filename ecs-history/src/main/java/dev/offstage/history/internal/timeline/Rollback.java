package dev.offstage.history.internal.timeline;

import static java.util.stream.Collectors.toList;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputEntry.Kind;
import dev.offstage.core.internal.input.PlayerCommand;
import dev.offstage.core.internal.input.Rerun;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Corrects the commands of past ticks, and runs to the present again. */
public final class Rollback {
    private record Slot(long tick, int player) {}

    /** A record to make again, after so many of its tick's edits. It has a name if it is an undo point. */
    private record Stop(long tick, int edits, @Nullable String point) {}

    private final Recording recording;
    private final Branches branches;
    private final Map<Slot, List<?>> noted = new LinkedHashMap<>();

    public Rollback(Recording recording, Branches branches) {
        this.recording = recording;
        this.branches = branches;
    }

    public void note(long tick, int player, List<?> commands) {
        Slot slot = new Slot(tick, player);
        requireCorrectable(slot);
        noted.put(slot, commands);
    }

    /** Drops the corrections that wait, with the past that they were for. */
    public void forget() {
        noted.clear();
    }

    private void requireCorrectable(Slot slot) {
        long tick = slot.tick;
        recording.requireRecord();
        long oldest = recording.ticks().oldest();
        long newest = Math.max(recording.ticks().newest(), recording.now());
        if (tick <= oldest || tick > newest) {
            throw new OffstageException(
                    "Tick " + tick + " cannot be corrected: choose one from " + (oldest + 1) + " to " + newest
                            + ". Submit the commands of a later tick, or keep more history for an earlier one.");
        } else if (slot.player < 0) {
            throw new OffstageException("The player's number is " + slot.player + ": number the players from 0.");
        }
    }

    /** Applies and forgets what was noted, and says whether that changed any input. */
    public boolean run() {
        Map<Slot, List<?>> corrections = new LinkedHashMap<>(noted);
        noted.clear();
        if (corrections.isEmpty()) {
            return false;
        }
        branches.recordProgress();
        corrections.keySet().forEach(this::requireCorrectable); // the timeline may have changed since
        corrections.entrySet().removeIf(it -> it.getValue().equals(commandsOf(it.getKey())));
        if (corrections.isEmpty()) {
            return false;
        }
        long first = corrections.keySet().stream().mapToLong(Slot::tick).min().orElseThrow();
        long base = recording.ticks().beside(first - 1, 0);
        List<InputEntry> entries = repeatable(recording, base, recording.ticks().newest());
        List<Stop> stops = stopsAfter(base);
        World world = recording.entities().world();
        // At the present, the game may have set the next tick's delta already.
        float delta =
                recording.isInPast() ? recording.ticks().delta(recording.ticks().size() - 1) : world.delta;
        recording.moveTo(base, false);
        try {
            runAgain(entries, stops, corrections);
        } catch (RuntimeException e) {
            takeBack(base, entries, stops, e);
            throw e;
        } finally {
            world.setDelta(delta);
        }
        branches.forgetRedo(); // it would bring the uncorrected past back
        return true;
    }

    private List<Object> commandsOf(Slot slot) {
        InputEntry entry = recording.path().at(slot.tick);
        while (entry != null && entry.tick() == slot.tick && entry.kind() != Kind.TICK) {
            entry = entry.parent();
        }
        return entry == null || entry.tick() != slot.tick
                ? List.of()
                : entry.commands().stream()
                        .filter(command -> command.player() == slot.player)
                        .map(PlayerCommand::edit)
                        .collect(toList());
    }

    /** The input between two records. It is refused unless that is all that happened. */
    static List<InputEntry> repeatable(Recording recording, long from, long to) {
        List<InputEntry> entries = recording.path().between(from, to);
        for (InputEntry entry : entries) {
            if (!entry.isRepeatable()) {
                throw new OffstageException("The ticks after " + from + " cannot be run again: on tick " + entry.tick()
                        + " the world was changed by something that is not input. Make such changes with"
                        + " simulation.input().apply(...) or submit(...).");
            }
        }
        return entries;
    }

    private List<Stop> stopsAfter(long base) {
        List<Stop> stops = new ArrayList<>();
        List<Point> points = branches.points();
        int point = points.size();
        while (point > 0 && points.get(point - 1).tick() > base) {
            point--;
        }
        Ticks ticks = recording.ticks();
        for (int i = ticks.floor(base) + 1; i < ticks.size(); i++) {
            long tick = ticks.tick(i);
            for (; point < points.size() && points.get(point).tick() == tick; point++) {
                Point marked = points.get(point);
                stops.add(new Stop(tick, editsOn(tick, marked.stretch().head()), marked.name()));
            }
            stops.add(new Stop(tick, editsOn(tick, recording.path().at(tick)), null));
        }
        return stops;
    }

    private static int editsOn(long tick, InputEntry head) {
        int edits = 0;
        for (InputEntry entry = head; entry != null && entry.tick() == tick; entry = entry.parent()) {
            edits += entry.kind() == Kind.EDIT ? 1 : 0;
        }
        return edits;
    }

    private void runAgain(List<InputEntry> entries, List<Stop> stops, Map<Slot, List<?>> corrections) {
        Runnable bystanders = Detour.spareBystanders(recording);
        Rerun rerun = recording.input().rerun(entries, recording.entities().world()::process);
        corrections.forEach((slot, commands) -> rerun.correct(slot.tick, slot.player, commands));
        recording.activity().setResimulating(true);
        try {
            int edits = 0;
            for (Stop stop : stops) {
                for (; recording.now() < stop.tick; edits = 0) {
                    rerun.leap(stop.tick);
                }
                for (; edits < stop.edits; edits++) {
                    rerun.edit();
                }
                recording.record();
                if (stop.point != null) {
                    branches.markAgain(stop.point);
                }
            }
        } finally {
            recording.activity().setResimulating(false);
            recording.activity().requireBetweenTicks("end a rollback");
            bystanders.run();
        }
    }

    /** Runs the input as it was, if a correction has made the game throw. */
    private void takeBack(long base, List<InputEntry> entries, List<Stop> stops, RuntimeException cause) {
        try {
            recording.moveTo(base, false);
            runAgain(entries, stops, Map.of());
        } catch (RuntimeException again) {
            if (again != cause) {
                cause.addSuppressed(again);
            }
        }
    }
}
