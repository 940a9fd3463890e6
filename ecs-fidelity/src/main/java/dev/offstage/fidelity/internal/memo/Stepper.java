package dev.offstage.fidelity.internal.memo;

import dev.offstage.OffstageException;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;
import dev.offstage.fidelity.motion.Step;
import org.jspecify.annotations.Nullable;

/** The one caller of the game's motion: live bodies, probes and queries all step through here. */
public final class Stepper {
    private final Motion<?>[] motions;
    private final Step step = new Step(this::periodRead);
    private final Body before = new Body();
    private long periods;
    private boolean readPhase;
    private long steps;

    public Stepper(Motions motions) {
        this.motions = motions.all().toArray(new Motion<?>[0]);
    }

    /** Steps an open leg that began on {@code startTick}, until it ends or is {@code ticks} long. */
    public void run(int index, @Nullable Object layout, Leg leg, long startTick, int ticks) {
        Motion<Object> motion = motion(index);
        Body body = leg.body;
        periods = leg.periods;
        while (leg.ticks < ticks && leg.ending == Leg.OPEN) {
            if (ticks - leg.ticks > 1 && layout != null) {
                coast(motion, layout, leg, ticks - leg.ticks - 1);
            }
            before.set(body);
            readPhase = false;
            steps++;
            leg.ticks++;
            step.begin(startTick + leg.ticks);
            if (layout == null) {
                step.destroy(); // It has come into a room that is not made for its motion.
            } else {
                motion.step(layout, body, step);
            }
            leg.ending = switch (step.outcome()) {
                case NONE -> !readPhase && body.sameAs(before) ? Leg.RESTED : Leg.OPEN;
                case TOUCHED -> step.slot();
                case EXITED -> Leg.EXITED;
                case DESTROYED -> Leg.DESTROYED;
            };
        }
        leg.periods = periods;
    }

    /** The motion with this index, for stepping it later or on another thread. */
    @SuppressWarnings("unchecked") // Rooms admit only layouts of the motion's own type.
    public Motion<Object> motion(int index) {
        return (Motion<Object>) motions[index];
    }

    public long steps() {
        return steps;
    }

    private void coast(Motion<Object> motion, Object layout, Leg leg, int most) {
        int taken = motion.coast(layout, leg.body, most);
        if (taken < 0 || taken > most) {
            throw new OffstageException(motion.getClass().getName() + ".coast returned " + taken
                    + ". Return the number of steps that it took, from 0 to " + most + ".");
        }
        leg.ticks += taken;
        steps += taken;
    }

    private void periodRead(int period) {
        readPhase = true;
        periods = Periods.with(periods, period);
    }
}
