package dev.offstage.history.playback;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.history.Timeline;
import dev.offstage.history.internal.ticks.Ticks;
import dev.offstage.history.playback.internal.Arguments;
import dev.offstage.history.playback.internal.PlayPosition;
import dev.offstage.history.playback.internal.PlayPositions;
import dev.offstage.history.playback.internal.SpeedRamp;
import dev.offstage.history.playback.internal.Travel;
import org.jspecify.annotations.Nullable;

/**
 * Plays a timeline at any speed, in either direction. It replays while in the past, and simulates and records on
 * reaching the present, so {@link #update} is all that a game's loop has to call before it draws.
 *
 * <p>Its {@link #position} is a fractional tick, and the world is at that tick rounded up: at 41.25 the world is at 42,
 * and a {@link Sampler} returns values a quarter of the way from 41 to 42. The game may still record, seek and clear the timeline
 * itself; the playhead follows. A seek or a rollback that ends where it began leaves the moment and the pace alone.
 *
 * <p>Use it on the world's thread. Move it between ticks, and not from an event listener; speed and pause can be set at
 * any time. A NaN or infinite argument is refused with an {@link OffstageException}, and changes nothing.
 */
public final class Playhead {
    final PlayPositions positions;
    private final PlayPosition lead;
    private final Travel travel;
    private final SpeedRamp ramp;
    private double velocity;
    private boolean moving;

    private Playhead(Builder builder) {
        positions = new PlayPositions(builder.timeline, builder.stepSeconds);
        lead = positions.lead;
        World world = lead.timeline.getWorld();
        ramp = new SpeedRamp(builder.rewindSpeed, builder.rampSeconds);
        Runnable tick = builder.tick == null && lead.line.isSimulation() ? world::process : builder.tick;
        travel = new Travel(positions, tick, builder.stepSeconds, builder.fixedStep, builder.maxTicks);
    }

    /** Starts with sixty fixed ticks a second, playing at speed 1. */
    public static Builder builder(Timeline timeline) {
        return new Builder(timeline);
    }

    /**
     * Lets a frame pass: moves by its length times the speed, simulates whatever lies beyond the present, and delivers
     * the events that were crossed. It stops at the oldest kept tick, and crosses a gap in the records, such as a
     * night's sleep, in one frame.
     *
     * <p>The interval between two records is a gap if it lasts over five seconds, or over a quarter of a second and
     * eight times as long as an interval beside it. An interval of eight ticks or fewer is never a gap. So a game that
     * records at a slow but even pace plays at that pace.
     *
     * <p>After a rewind it plays the recorded future, unless the game calls {@link #dropFuture}. After an exception it
     * seeks by itself, to the last whole tick.
     *
     * @param frameSeconds real time since the last call
     */
    public void update(double frameSeconds) {
        Arguments.notNegative("The frame's length", frameSeconds);
        begin();
        try {
            double distance = ramp.advance(frameSeconds);
            lead.setRewinding(ramp.isHeld(), distance != 0);
            double travelled = travel.by(distance);
            lead.holdStill();
            velocity = frameSeconds > 0 ? travelled / frameSeconds : 0;
            positions.follow(true);
        } finally {
            end();
        }
        lead.recording.idleActions().run();
    }

    private void begin() {
        lead.recording.recorder().requireAtRest("move the playhead");
        if (moving) {
            throw new OffstageException("The playhead was moved while it was moving, from a listener or its own tick."
                    + " Note the wish there, and move it after update().");
        }
        positions.prepare();
        moving = true;
        lead.recording.idleActions().hold();
    }

    private void end() {
        moving = false;
        lead.recording.idleActions().release();
    }

    /**
     * Pauses, and moves by whole ticks, back if negative. From between two ticks, the first step ends on the nearer one
     * in that direction. Steps beyond the present are simulated, and events are delivered.
     */
    public void step(int ticks) {
        begin();
        try {
            ramp.halt();
            lead.setRewinding(false, false);
            velocity = 0;
            long target = (long) lead.index() + ticks - (ticks > 0 && lead.alpha() < 1 ? 1 : 0);
            long beyond = target - lead.lastIndex();
            lead.place((int) Math.max(0, Math.min(target, lead.lastIndex())), 0, true);
            positions.follow(true);
            travel.runTicks(beyond);
        } finally {
            end();
        }
    }

    /** Jumps to a fractional tick, or to the nearer end of what is kept. It simulates nothing and delivers no event. */
    public void seek(double position) {
        Arguments.finite("The position", position);
        begin();
        try {
            Ticks kept = lead.ticks();
            int before = kept.floor((long) Math.floor(position));
            if (before < 0 || before == lead.lastIndex() || kept.tick(before) == (long) Math.ceil(position)) {
                lead.place(Math.max(0, before), 0, false);
            } else {
                long after = kept.tick(before + 1);
                double left = (after - position) / (after - kept.tick(before));
                lead.place(before + 1, left * (kept.seconds(before + 1) - kept.seconds(before)), false);
            }
            positions.follow(false);
        } finally {
            end();
        }
    }

    /** As {@link #seek}, to a time in {@link Timeline#seconds}. */
    public void seekSeconds(double seconds) {
        Arguments.finite("The time", seconds);
        begin();
        try {
            lead.place(seconds, false);
            positions.follow(false);
        } finally {
            end();
        }
    }

    /** Makes this moment the present, so that playing on simulates afresh. Recording an edit does the same. */
    public void dropFuture() {
        begin();
        try {
            if (lead.timeline.isInPast()) {
                lead.timeline.record();
            }
        } finally {
            end();
        }
    }

    /** Sets the game seconds per real second, at once: 0.25 is slow motion, 4 fast forward, -1 backwards. */
    public void setSpeed(double speed) {
        ramp.set(Arguments.speed("The speed", speed), ramp.isPaused());
    }

    /** The speed that was set, whether or not it is paused or rewinding. */
    public double speed() {
        return ramp.chosen();
    }

    /** Stops or goes on, and keeps the speed. */
    public void setPaused(boolean paused) {
        ramp.set(ramp.chosen(), paused);
    }

    /** Whether it was paused, by {@link #setPaused} or {@link #step}. */
    public boolean isPaused() {
        return ramp.isPaused();
    }

    /**
     * Give it the state of the rewind key on every frame. Holding ramps down to the {@link Builder#rewind rewind speed},
     * also from a pause, and letting go ramps back.
     */
    public void holdRewind(boolean held) {
        ramp.hold(held);
    }

    /** The signed speed at which it really moved in the last update: a pitch for audio. It is 0 at a dead end. */
    public double velocity() {
        return velocity;
    }

    /** The fractional tick that is shown. */
    public double position() {
        double alpha = alpha();
        long now = lead.timeline.tick();
        return alpha == 1 ? now : now - (1 - alpha) * (now - lead.ticks().tick(lead.index() - 1));
    }

    /** The moment that is shown, in {@link Timeline#seconds}. */
    public double seconds() {
        return lead.seconds();
    }

    /** How far the moment is from the kept tick before the world's, 0, to the world's own, 1. */
    public double alpha() {
        return lead.alpha();
    }

    /**
     * Has a time stream move with this playhead from now on, and be recorded with each live tick. One that keeps less
     * waits at its oldest tick. A stream of another world is refused.
     */
    public void add(Timeline stream) {
        positions.add(stream);
    }

    /** Lets go of a time stream, which stays where it is, so that another playhead can move it alone. */
    public void remove(Timeline stream) {
        positions.remove(stream);
    }

    /** Options for a {@link Playhead}. A value out of range is refused at once. */
    public static final class Builder {
        private final Timeline timeline;
        private @Nullable Runnable tick;
        private float stepSeconds = 1 / 60f;
        private boolean fixedStep = true;
        private int maxTicks = 8;
        private double rewindSpeed = 2;
        private double rampSeconds = 0.25;

        private Builder(Timeline timeline) {
            this.timeline = timeline;
        }

        /** Gives every live tick this {@code world.delta}. Frames fall between ticks. */
        public Builder fixedStep(float seconds) {
            stepSeconds = (float) Arguments.positive("The step", seconds);
            fixedStep = true;
            return this;
        }

        /** Runs one live tick a frame, as long as the frame times the speed; several if that is above the limit. */
        public Builder variableStep(float maxSeconds) {
            stepSeconds = (float) Arguments.positive("The longest step", maxSeconds);
            fixedStep = false;
            return this;
        }

        /**
         * What runs a live tick. The playhead sets {@code world.delta} before it, and records after it unless it has
         * recorded. The default is {@code world.process()}; on a stream it is nothing, so play ends at the present.
         */
        public Builder tick(Runnable tick) {
            this.tick = tick;
            return this;
        }

        /** The most live ticks in one update; 8 by default. Time beyond them is dropped, so a slow game slows down. */
        public Builder maxTicksPerUpdate(int ticks) {
            Arguments.positive("maxTicksPerUpdate", ticks);
            maxTicks = ticks;
            return this;
        }

        /**
         * How {@link Playhead#holdRewind} feels.
         *
         * @param speed game seconds undone per real second; 2 by default
         * @param rampSeconds real time to reach that speed, and to leave it; 0.25 by default
         */
        public Builder rewind(double speed, double rampSeconds) {
            Arguments.speed("The rewind speed", Arguments.positive("The rewind speed", speed));
            this.rampSeconds = Arguments.notNegative("The ramp's length", rampSeconds);
            rewindSpeed = speed;
            return this;
        }

        /** The playhead, at the tick that the world is at. It lives as long as the world, so build it once. */
        public Playhead build() {
            return new Playhead(this);
        }
    }
}
