package dev.offstage.history.playback;

/**
 * How one kind of event looks at a given age. Nothing of it is recorded, so it must depend on its arguments alone. It
 * is called from {@link Effects#draw}, on the world's thread.
 */
@FunctionalInterface
public interface Effect<K extends Enum<K>> {
    /**
     * Draws the effect. Take random numbers from {@link Event#random} or {@link Event#seed}.
     *
     * @param age seconds since the event
     * @param emitted seconds for which it has been emitting: the age, until a loop is stopped
     */
    void draw(Event<K> event, double age, double emitted);

    /**
     * An effect that has to be stepped, such as a particle system. {@link Effects} steps it up to its age before drawing
     * it, restarts it when time has moved back, and reuses it for another event when it is over.
     */
    interface Stateful<K extends Enum<K>> extends Effect<K> {
        /** Forgets everything, and seeds itself from the event. */
        void restart(Event<K> event);

        /**
         * Advances by one step of the length that it was declared with. A particle born in it leaves at
         * {@code event.seconds() + step * length}, and {@link Sampler#sampleAt} says where its emitter was then.
         *
         * @param step counted from 0 at the event
         * @param emitting false once a loop is stopped
         */
        void step(Event<K> event, long step, boolean emitting);

        /**
         * For how many seconds a step leaves a trace: the longest life of a particle. A restart then begins only that far
         * back, so an old loop rewinds as cheaply as a new one. Override it only if what a step emits depends on its
         * number and not on the steps before, as with {@code event.random(step)}.
         */
        default double memory() {
            return Double.POSITIVE_INFINITY;
        }
    }
}
