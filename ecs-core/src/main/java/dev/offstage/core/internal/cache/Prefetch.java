package dev.offstage.core.internal.cache;

/**
 * Takes the results of reads that are made only to fill the processor's cache, so that the compiler keeps them.
 *
 * <p>A large world's tick is mostly cache misses. One miss costs as much as twenty that are under way together, but the
 * processor looks only a few hundred instructions ahead. So each batch of work begins with loops that do nothing but read.
 * Keep those loops apart, and each a few instructions long: merged, they lose most of their effect.
 */
public final class Prefetch {
    /** What is read for this many entities is still in the cache when their turn comes. */
    public static final int BATCH = 64;

    @SuppressWarnings("UnusedVariable")
    private long sum;

    public void read(long value) {
        sum += value;
    }
}
