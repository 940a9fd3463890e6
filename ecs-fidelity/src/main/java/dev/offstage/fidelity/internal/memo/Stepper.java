package dev.offstage.fidelity.internal.memo;

import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;

/** The one caller of the game's motion: live bodies, probes and queries all step through here. */
public final class Stepper {
    private final Motion<Object> motion;
    private final Step step = new Step(this::periodRead);
    private final Body before = new Body();
    private long periods;
    private boolean readPhase;
    private long steps;

    @SuppressWarnings("unchecked") // Rooms admit only layouts of the motion's own type.
    public Stepper(Motion<?> motion) {
        this.motion = (Motion<Object>) motion;
    }

    /** Steps an open leg that began on {@code startTick}, until it ends or is {@code ticks} long. */
    public void run(Object layout, Leg leg, long startTick, int ticks) {
        Body body = leg.body;
        periods = leg.periods;
        while (leg.ticks < ticks && leg.ending == Leg.OPEN) {
            before.set(body);
            readPhase = false;
            steps++;
            leg.ticks++;
            motion.step(layout, body, step.begin(startTick + leg.ticks));
            leg.ending = switch (step.outcome()) {
                case NONE -> !readPhase && body.sameAs(before) ? Leg.RESTED : Leg.OPEN;
                case TOUCHED -> step.slot();
                case EXITED -> Leg.EXITED;
                case DESTROYED -> Leg.DESTROYED;
            };
        }
        leg.periods = periods;
    }

    public long steps() {
        return steps;
    }

    private void periodRead(int period) {
        readPhase = true;
        periods = Periods.with(periods, period);
    }
}
