package dev.offstage.history.playback;

import static dev.offstage.history.playback.Numbers.INSTANT;

import dev.offstage.OffstageException;
import dev.offstage.history.playback.Loops.Loop;
import org.jspecify.annotations.Nullable;

/** One event's effect near the playhead. It holds an instance only while it is visible. */
final class Cue<K extends Enum<K>> {
    final Event<K> event;

    /** The event's place among those of its tick. */
    final int row;

    final @Nullable Loop loop;
    private final Look<K> look;
    private @Nullable Effect<K> effect;

    /** The next step of a stateful effect, or -1 if it has to be restarted. */
    private long next = -1;

    Cue(Event<K> event, int row, @Nullable Loop loop, Look<K> look) {
        this.event = event;
        this.row = row;
        this.loop = loop;
        this.look = look;
    }

    /** The tick from which its length counts. */
    long lastTick() {
        return loop == null ? event.tick() : loop.stopTick;
    }

    /** Returns whether it is visible at this time. */
    boolean draw(double seconds) {
        double age = Math.max(0, seconds - event.seconds());
        double stop = loop == null ? Double.POSITIVE_INFINITY : loop.stopSeconds - event.seconds();
        if (age >= (loop == null ? 0 : stop) + look.length - INSTANT) {
            release();
            return false;
        }
        if (effect == null) {
            effect = look.obtain();
        }
        if (look.step > 0) {
            catchUp((Effect.Stateful<K>) effect, (long) ((age + INSTANT) / look.step), stop);
        }
        effect.draw(event, age, Math.min(age, stop));
        return true;
    }

    private void catchUp(Effect.Stateful<K> stateful, long steps, double stop) {
        double memory = stateful.memory();
        if (!(memory >= 0)) {
            throw new OffstageException("The memory of the effect for " + event.kind() + " is " + memory
                    + ": return the longest life of a particle in seconds.");
        }
        long first = (long) Math.max(0, steps - Math.ceil(memory / look.step) - 1);
        long step = next;
        next = -1; // in case the effect throws half way
        if (step < first || step > steps) {
            stateful.restart(event);
            step = first;
        }
        for (; step < steps; step++) {
            stateful.step(event, step, step * look.step < stop - INSTANT);
        }
        next = steps;
    }

    void release() {
        if (effect != null) {
            look.release(effect);
            effect = null;
            next = -1;
        }
    }
}
