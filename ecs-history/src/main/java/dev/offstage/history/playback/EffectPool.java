package dev.offstage.history.playback;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/** How one kind of event is shown, and the instances of its effect that are not in use. */
final class EffectPool<K extends Enum<K>> {
    /** Seconds that it lasts after the event, or after a loop's stop. */
    final double length;

    /** Seconds per step, or 0 for a closed form. */
    final double step;

    private final Supplier<? extends Effect<K>> factory;
    private final Deque<Effect<K>> idle = new ArrayDeque<>();

    EffectPool(double length, double step, Supplier<? extends Effect<K>> factory) {
        this.length = length;
        this.step = step;
        this.factory = factory;
    }

    EffectPool<K> withNoInstances() {
        return new EffectPool<>(length, step, factory);
    }

    Effect<K> obtain() {
        return idle.isEmpty() ? factory.get() : idle.removeLast();
    }

    void release(Effect<K> effect) {
        idle.addLast(effect);
    }
}
