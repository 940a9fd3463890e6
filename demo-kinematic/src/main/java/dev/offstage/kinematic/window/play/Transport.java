package dev.offstage.kinematic.window.play;

import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;
import java.util.List;

/** The player's controls over the playhead. */
public final class Transport {
    private static final List<Double> SPEEDS = List.of(0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0);
    private static final double REWIND_SPEED = 3;
    private static final double RAMP_SECONDS = 0.3;

    /** Enough for the top speed at 30 frames a second. */
    private static final int MOST_TICKS_A_FRAME = 16;

    private final Timeline timeline;
    private final Playhead playhead;
    private boolean held;
    private boolean rewinding;

    Transport(Timeline timeline, Runnable tick) {
        this.timeline = timeline;
        playhead = Playhead.builder(timeline)
                .tick(tick)
                .maxTicksPerUpdate(MOST_TICKS_A_FRAME)
                .rewind(REWIND_SPEED, RAMP_SECONDS)
                .build();
    }

    public Playhead playhead() {
        return playhead;
    }

    /** A pause comes to rest on a whole tick, so that the same tick can be found again. */
    public void togglePause() {
        if (playhead.isPaused()) {
            playhead.setPaused(false);
        } else {
            playhead.step(0);
        }
    }

    public void toOldest() {
        playhead.seek((double) timeline.oldest());
    }

    public void toPresent() {
        playhead.seek((double) timeline.newest());
    }

    /** Stops time for the length of a drag, without changing whether the game is paused. */
    public void hold(boolean held) {
        this.held = held;
    }

    public void rewind(boolean rewinding) {
        this.rewinding = rewinding;
        playhead.holdRewind(rewinding);
    }

    public boolean isRewinding() {
        return rewinding;
    }

    /** Goes up or down the list of speeds. */
    public void shift(int gears) {
        int gear = SPEEDS.indexOf(playhead.speed()) + gears;
        playhead.setSpeed(SPEEDS.get(Math.max(0, Math.min(SPEEDS.size() - 1, gear))));
    }

    void advance(double seconds) {
        playhead.update(held ? 0 : seconds);
    }
}
