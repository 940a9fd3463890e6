package dev.offstage.history.playback.internal;

/** A playhead's speed over real time. Ramps are integrated exactly, so the frame rate does not change where they end. */
public final class SpeedRamp {
    private final double rewindSpeed;
    private final double rampSeconds;
    private double chosen = 1;
    private boolean paused;
    private boolean held;
    private double current = 1;
    private double rampLeft;

    public SpeedRamp(double rewindSpeed, double rampSeconds) {
        this.rewindSpeed = rewindSpeed;
        this.rampSeconds = rampSeconds;
    }

    public double chosen() {
        return chosen;
    }

    public boolean isHeld() {
        return held;
    }

    public boolean isPaused() {
        return paused;
    }

    public void set(double speed, boolean pause) {
        double before = target();
        chosen = speed;
        paused = pause;
        if (target() != before) {
            current = target();
            rampLeft = 0;
        }
    }

    /** Pauses, and ends whatever is left of a ramp. */
    public void halt() {
        paused = true;
        held = false;
        current = 0;
        rampLeft = 0;
    }

    public void hold(boolean hold) {
        if (hold != held) {
            held = hold;
            rampLeft = rampSeconds;
        }
    }

    private double target() {
        return held ? -rewindSpeed : paused ? 0 : chosen;
    }

    /** Lets real seconds pass, and returns the signed seconds of game time that pass with them. */
    public double advance(double seconds) {
        double ramping = Math.min(seconds, rampLeft);
        double before = current;
        current = ramping == rampLeft ? target() : current + (target() - current) * ramping / rampLeft;
        rampLeft -= ramping;
        return (before + current) / 2 * ramping + current * (seconds - ramping);
    }
}
