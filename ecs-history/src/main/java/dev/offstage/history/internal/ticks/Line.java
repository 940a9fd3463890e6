package dev.offstage.history.internal.ticks;

import dev.offstage.OffstageException;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.input.InputPath;
import dev.offstage.core.internal.input.InputRunner;
import dev.offstage.history.internal.memory.Budget;

/** One line of play: its kept ticks, the input that led to them, and where the world is among them. */
@SuppressWarnings("ReferenceEquality")
public final class Line implements Budget.Store {
    private final Ticks ticks = new Ticks();
    private final InputPath path = new InputPath();
    private final InputLog input;
    private final boolean simulation;
    private long cursor;
    /** From the first write of a move to its last. An exception leaves it set. */
    private boolean moving;

    /** @param simulation false for a time stream, which has no input and counts its records as ticks */
    public Line(InputLog input, boolean simulation) {
        this.input = input;
        this.simulation = simulation;
    }

    public Ticks ticks() {
        return ticks;
    }

    /** The input that led to the newest record. */
    public InputPath path() {
        return path;
    }

    public boolean isSimulation() {
        return simulation;
    }

    public boolean isEmpty() {
        return ticks.size() == 0;
    }

    /** The kept tick that the world was last recorded at or moved to. */
    public long cursor() {
        return cursor;
    }

    /** The simulation's tick, or a stream's cursor. */
    public long now() {
        return simulation ? input.tick() : cursor;
    }

    /** Where the simulation is. */
    public Moment here() {
        return new Moment(now(), input.head());
    }

    /** Where the simulation was when a kept tick was recorded. */
    public Moment recordOf(long tick) {
        return new Moment(tick, path.at(tick));
    }

    /** Whether a moment of the simulation lies on this line, at a kept tick. */
    public boolean contains(Moment moment) {
        return ticks.contains(moment.tick()) && path.contains(moment.head());
    }

    /** Whether the simulation has had no tick and no known edit since the cursor's record. */
    public boolean isAtRecord() {
        return simulation && !isEmpty() && now() == cursor && input.head() == path.at(cursor);
    }

    /** Whether the world has been moved back, and has neither returned to the present nor run on. */
    public boolean isInPast() {
        return !isEmpty() && now() == cursor && cursor < ticks.newest();
    }

    /** Notes that the world is about to be written, to put it at a kept tick. */
    public void beginMove(long tick) {
        cursor = tick;
        moving = true;
    }

    /** Notes that the world is at a kept tick, after a move or a record. */
    public void restAt(long tick) {
        cursor = tick;
        moving = false;
    }

    /** Between ticks: whether an exception stopped the last move. */
    public boolean hasMoveFailed() {
        return moving;
    }

    /** The place of a kept tick in {@link #ticks}. Any other tick is refused. */
    public int indexOf(long tick) {
        requireRecord();
        int index = ticks.floor(tick);
        if (index < 0 || tick > ticks.newest()) {
            throw new OffstageException(
                    "Tick " + tick + " is not kept. Choose one from " + ticks.oldest() + " to " + ticks.newest() + ".");
        } else if (ticks.tick(index) != tick) {
            throw new OffstageException("Tick " + tick + " was not recorded. The nearest that were are "
                    + ticks.tick(index) + " and " + ticks.tick(index + 1) + ".");
        }
        return index;
    }

    public void requireRecord() {
        if (isEmpty()) {
            throw new OffstageException("Nothing has been recorded yet. Call timeline.record() after each tick.");
        }
    }

    /**
     * Moves the input to a kept tick that the world has just been restored to, inside a resimulation that will be discarded.
     *
     * @param tick runs one tick of the game
     * @return a run of the input from there to a later kept tick
     */
    public InputRunner runnerBetween(long from, long to, Runnable tick) {
        input.moveTo(path.at(from));
        return input.runner(path.between(from, to), tick);
    }

    public void clear() {
        ticks.clear();
        path.clear();
        restAt(0);
    }

    @Override
    public long bytes() {
        return ticks.bytes() + path.bytes();
    }
}
