package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.history.Branch;
import dev.offstage.history.Timeline;
import dev.offstage.history.UndoPoint;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.script.Command;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Moves a game through its history. Every edit is an undo point there, named by its line of a script. */
final class Past {
    private final Simulation simulation;
    private final Timeline timeline;
    private final Ticker ticker;

    Past(World world, Ticker ticker) {
        this.ticker = ticker;
        simulation = world.getSystem(Simulation.class);
        timeline = world.getSystem(Timeline.class);
    }

    void travel(Command.Travel travel) {
        if (travel instanceof Command.Rewind rewind) {
            rewind(rewind.ticks());
        } else if (travel instanceof Command.SwitchBranch branch) {
            switchBranch(branch.number());
        } else if (travel instanceof Command.Undo) {
            require(undoable().isPresent(), "there is no edit to undo at or before tick " + simulation.tick());
            leaveSleep();
            timeline.undo();
        } else {
            require(
                    redoable().isPresent(),
                    "there is nothing to redo; an undo can be taken back only until the next edit");
            leaveSleep();
            long edited = timeline.redoPoints().get(0).tick();
            timeline.redo();
            if (timeline.tick()
                    > edited) { // An edit that changed nothing has a bare point, which does not say where it ends.
                timeline.seek(Math.max(edited, timeline.oldest()));
            }
        }
    }

    /** The edit is recorded with its tick, so rewinding to a tick keeps the edits that were made on it. */
    void edit(Edit edit) {
        long points = pointsUpToNow();
        timeline.undoable(edit.toString(), () -> simulation.input().apply(edit));
        if (pointsUpToNow() == points) { // In a script each edit has its undo, even one that changed nothing.
            timeline.undoPoint(edit.toString());
        }
    }

    Optional<String> undoable() {
        return Optional.ofNullable(edits().floorEntry(simulation.tick())).map(Map.Entry::getValue);
    }

    Optional<String> redoable() {
        return timeline.redoPoints().stream().findFirst().map(UndoPoint::name);
    }

    NavigableMap<Long, String> edits() {
        NavigableMap<Long, String> edits = new TreeMap<>();
        timeline.undoPoints().forEach(edit -> edits.put(edit.tick(), edit.name()));
        return edits;
    }

    /** The last tick with a record, at or before this one. Within a sleep, most have none. */
    long recordAtOrBefore(long tick) {
        double since = (tick - timeline.oldest() + 0.5) * Ticker.TICK_SECONDS;
        return timeline.tickAt(timeline.seconds(timeline.oldest()) + since);
    }

    private long pointsUpToNow() {
        return timeline.undoPoints().stream()
                .filter(point -> point.tick() <= simulation.tick())
                .count();
    }

    private void rewind(int ticks) {
        long target = simulation.tick() - ticks;
        require(
                target >= timeline.oldest(),
                "cannot rewind " + ticks + " ticks from tick " + simulation.tick() + ": history holds ticks "
                        + timeline.oldest() + " to " + timeline.newest());
        timeline.seek(recordAtOrBefore(target));
        if (simulation.tick() < target) {
            ticker.catchUp(target);
        }
    }

    private void switchBranch(int number) {
        List<Branch> branches = timeline.branches();
        require(number <= branches.size(), "there is no branch " + number + ": history holds " + branches.size());
        leaveSleep();
        timeline.switchTo(branches.get(branches.size() - number));
    }

    /** A rewind into a sleep has run on from a record. History would take that for new play, and make a branch of it. */
    private void leaveSleep() {
        long record = recordAtOrBefore(simulation.tick());
        if (record < simulation.tick()) {
            timeline.seek(record);
        }
    }

    private static void require(boolean possible, String otherwise) {
        if (!possible) {
            throw new BadInputException(otherwise);
        }
    }
}
