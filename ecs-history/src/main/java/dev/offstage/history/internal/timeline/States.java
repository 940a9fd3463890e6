package dev.offstage.history.internal.timeline;

import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import java.util.BitSet;

/**
 * How a {@link Recording} keeps the state of its ticks: each tick's changes, or keyframes to run again from. Ticks given
 * to it are kept ones, and all but {@link #page} and {@link #changes} is called between ticks.
 */
public interface States {
    /** The states of a {@link CopiedTicks}. */
    interface Copy {
        /** Heap bytes, without those of packed images, which the recording counts. */
        long bytes();

        void release();
    }

    /** Reads the settled world for a record. A refusal leaves no trace. */
    void prepareRecord(long tick);

    /** Keeps what was read as a tick, which follows or replaces {@code previous}. Any later one is dropped. */
    void record(long previous, long tick, boolean first);

    /**
     * Puts the world at a tick.
     *
     * @param quiet whether no field has been written since the last move
     * @param arrive runs when the move can no longer be refused, before the world is written
     */
    void restore(long tick, boolean quiet, Runnable arrive);

    /** A page as it was at a tick. It is good for one more call, and is not to be written to. */
    Rows page(Table table, int index, long tick);

    /** Makes some ticks quick to read, for many pages and in turn. */
    default void prepareReading(long... ticks) {}

    /** Gives up what was prepared, if the budget has no room for it. */
    default void endReading() {}

    /** The ticks of a range on which an entity's row came, went, or changed in one of these columns. */
    long[] changes(Table table, int entity, BitSet columns, long from, long to);

    /** The tick that the world is at, as it is recorded now. It can replace a later record of that tick. */
    Copy copyCursor();

    /** The ticks from one to the newest. */
    Copy copyFrom(long tick);

    /**
     * Takes a stretch's states in place of its own from that one's first tick on, and puts the world at its last.
     *
     * @param arrive as for {@link #restore}
     */
    void replace(CopiedTicks stretch, Runnable arrive);

    /** Gets within the budget after a record, if need be by having the recording drop its oldest ticks. */
    void fit();

    /** Nothing before this tick is kept any more. Gives the first tick whose input is still needed. */
    long evicted(long oldest);

    /** Has the side logs log the ticks of a range again, which they have forgotten. */
    default void logAgain(long from, long to) {}

    /** The game is about to be run aside, or drawn, which will be undone. */
    default void beforeDetour() {}

    default void afterDetour() {}

    /** Says that the tick before the world's will be read all the time. */
    default void expectSampling() {}

    /** Heap bytes, without those of packed images. */
    long bytes();

    long bytes(Table table);

    void clear();
}
