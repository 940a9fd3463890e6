package dev.offstage.history.internal.keyframe;

/** Measures what the game's ticks cost, and chooses from that how far apart keyframes are. */
final class KeyframeSpacing {
    /** Keyframes add one part in so many to the time that the ticks take. */
    private static final int WORK_PER_KEYFRAME = 4;

    private static final int POINTS_PER_KEYFRAME = 32;

    /** Old input can only go up to a keyframe, so one is due when input has taken one part in so many of the capacity. */
    private static final int INPUT_SHARE = 16;

    private static final long LEAST_NANOS = 2_000_000;

    /** If it is above zero, work is counted in ticks, and otherwise in nanoseconds. */
    private final long ticks;

    private final long capacity;

    /** It starts lower: the first keyframes run cold code, and would put the next ones seconds apart. */
    private int workPerKeyframe;

    private long keyframeNanos;
    private long spentNanos;
    private long tickNanos;

    KeyframeSpacing(long ticks, long capacity) {
        this.ticks = ticks;
        this.capacity = capacity;
    }

    boolean isTimed() {
        return ticks == 0;
    }

    long betweenKeyframes() {
        return ticks > 0 ? ticks : Math.max(LEAST_NANOS, workPerKeyframe * keyframeNanos);
    }

    /** The heap that input may take between two keyframes, however little work it is. */
    long inputBetweenKeyframes() {
        return capacity / INPUT_SHARE;
    }

    /** The work of a step that has been timed. */
    long ofStep(long ticksPassed, long nanos) {
        tickNanos += ticksPassed == 1 ? (nanos - tickNanos) / 8 : 0;
        return ticks > 0 ? ticksPassed : nanos;
    }

    /** An estimate for ticks that have not. */
    long ofTicks(long count) {
        return ticks > 0 ? count : count * tickNanos;
    }

    /** What an undo point counts as, so that a run to one passes few others even if they are all on one tick. */
    long ofUndoPoint() {
        return ticks > 0 ? 1 : betweenKeyframes() / POINTS_PER_KEYFRAME;
    }

    /** Leaves the latest keyframe out of the estimate, because taking it was not timed. */
    void skipKeyframe() {
        spentNanos = Math.max(spentNanos, keyframeNanos) / 2;
    }

    /** Counts time that went into packing the last keyframe, or taking the next. */
    void spent(long nanos) {
        spentNanos += nanos;
    }

    /** The estimate falls at once and rises slowly, because compiling and collecting only ever add time. */
    void endKeyframe() {
        boolean falls = keyframeNanos == 0 || spentNanos < keyframeNanos;
        keyframeNanos = falls ? spentNanos : (3 * keyframeNanos + spentNanos) / 4;
        spentNanos = 0;
        workPerKeyframe = Math.min(WORK_PER_KEYFRAME, workPerKeyframe + 1);
    }
}
