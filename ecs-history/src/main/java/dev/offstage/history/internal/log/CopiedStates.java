package dev.offstage.history.internal.log;

import org.jspecify.annotations.Nullable;

/** The states of some ticks, copied out of a timeline so that they can be put back: as changes, or as keyframes. */
public interface CopiedStates {
    /** The whole state at the first of the ticks, or null if that has to be resimulated from the timeline's past. */
    @Nullable
    PackedImage first();

    /** Heap bytes, without those of packed images, which are counted together. */
    long bytes();

    void release();
}
