package dev.offstage.history.playback;

import static dev.offstage.history.playback.internal.Arguments.INSTANT;

import dev.offstage.OffstageException;
import dev.offstage.history.playback.internal.Loops.Loop;
import org.jspecify.annotations.Nullable;

/** One event's effect near the playhead. It holds an instance only while it is visible. */
final class ActiveEffect<K extends Enum<K>> {
    final Event<K> event;

    /** The event's place among those of its tick. */
    final int row;

    final @Nullable Loop loop;
    private final EffectPool<K> pool;
    private @Nullable Effect<K> effect;

    /** The next step of a stateful effect, or -1 if it has to be restarted. */
    private long next = -1;

    ActiveEffect(Event<K> event, int row, @Nullable Loop loop, EffectPool<K> pool) {
        this.event = event;
        this.row = row;
        this.loop = loop;
        this.pool = pool;
    }

    /** The tick from which its length counts. */
    long lastTick() {
        return loop == null ? event.tick() : loop.stopTick;
    }

    /** Returns whether it is visible at this time. */
    boolean draw(double seconds) {
        double age = Math.max(0, seconds - event.seconds());
        double stop = loop == null ? Double.POSITIVE_INFINITY : loop.stopSeconds - event.seconds();
        if (age >= (loop == null ? 0 : stop) + pool.length - INSTANT) {
            release();
            return false;
        }
        if (effect == null) {
            effect = pool.obtain();
        }
        if (pool.step > 0) {
            catchUp((Effect.Stateful<K>) effect, (long) ((age + INSTANT) / pool.step), stop);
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
        long first = (long) Math.max(0, steps - Math.ceil(memory / pool.step) - 1);
        long step = next;
        next = -1; // in case the effect throws half way
        if (step < first || step > steps) {
            stateful.restart(event);
            step = first;
        }
        for (; step < steps; step++) {
            stateful.step(event, step, step * pool.step < stop - INSTANT);
        }
        next = steps;
    }

    void release() {
        if (effect != null) {
            pool.release(effect);
            effect = null;
            next = -1;
        }
    }
}
