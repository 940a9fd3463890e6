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
    private final Notices notices;
    private double scrubbedTo = Double.NaN;
    private boolean held;
    private boolean rewinding;

    /** @param large whether the world has too many rooms to keep the recent ticks of all */
    Transport(Timeline timeline, boolean large, Notices notices, Runnable tick) {
        this.notices = notices;
        this.timeline = timeline;
        playhead = Playhead.builder(timeline)
                .tick(() -> notices.attempt("", tick))
                .maxTicksPerUpdate(MOST_TICKS_A_FRAME)
                .rewind(REWIND_SPEED, RAMP_SECONDS)
                .build();
        if (!large) { // Then any room can be rewound without a pause, and not only those that were watched.
            timeline.keepRecentTicksDense();
        }
        if (!timeline.isInPast()) {
            timeline.record(); // The dense ticks begin with the next record.
        }
    }

    public Playhead playhead() {
        return playhead;
    }

    /** A pause comes to rest on a whole tick, so that the same tick can be found again. */
    public void togglePause() {
        if (playhead.isPaused()) {
            playhead.setPaused(false);
        } else {
            step(0);
        }
    }

    public void toOldest() {
        seek((double) timeline.oldest());
    }

    public void toPresent() {
        seek((double) timeline.newest());
    }

    /** Pauses, and moves by whole ticks. */
    public void step(int ticks) {
        notices.attempt("", () -> playhead.step(ticks));
    }

    /** Goes there on the next frame. A seek may run the game again, and the mouse moves many times in a frame. */
    public void scrubTo(double position) {
        scrubbedTo = position;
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
        if (!Double.isNaN(scrubbedTo)) {
            seek(scrubbedTo);
            scrubbedTo = Double.NaN;
        }
        notices.attempt("", () -> playhead.update(held ? 0 : seconds));
    }

    private void seek(double position) {
        notices.attempt("", () -> {
            playhead.seek(position);
            if (timeline.tick() - playhead.position() > 1) { // Of a sleep, only some ticks are kept.
                playhead.seek((double) timeline.tick());
            }
        });
    }
}
