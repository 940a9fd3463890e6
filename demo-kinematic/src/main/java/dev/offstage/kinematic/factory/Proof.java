package dev.offstage.kinematic.factory;

/** A stretch of the past that was run again twice: with only the room in focus real, and with every room real. */
public record Proof(long from, long to, Run asPlayed, Run allReal) {
    /**
     * How one of them ended, and what it cost.
     *
     * @param steps calls of the step function, probes included
     * @param medianNanos the time that its median tick took
     */
    public record Run(long digest, long steps, long medianNanos) {}

    public boolean holds() {
        return asPlayed.digest() == allReal.digest();
    }
}
