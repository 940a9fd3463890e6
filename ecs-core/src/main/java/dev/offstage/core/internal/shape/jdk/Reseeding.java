package dev.offstage.core.internal.shape.jdk;

import dev.offstage.core.internal.types.Refusal;
import java.util.Random;

/** Puts a {@code Random} in a state through its public methods, which is the only way on Android. They are specified to the bit. */
public final class Reseeding {
    public static final String DRAW_PAIRS = "call nextGaussian() twice wherever you call it";

    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final long INVERSE = 0xDFE05BCB1365L;
    private static final long ADDEND = 0xB;
    private static final long MASK = (1L << 48) - 1;

    /** A pair of Gaussians is made of two doubles. */
    private static final int DRAWS_PER_PAIR = 4;

    /** A second or two of searching. */
    private static final int MOST_DRAWS = 1 << 24;

    private Reseeding() {}

    /** Leaves it without a Gaussian in store. A subclass that overrides setSeed keeps its seed in its own fields. */
    public static void setSeed(Random random, long seed) {
        if ((Boolean) SerialForm.fields(Random.class, random).getOrDefault("haveNextNextGaussian", false)) {
            random.nextGaussian();
        }
        random.setSeed(seed ^ MULTIPLIER);
    }

    /** Runs the generator backwards to the draw that left this Gaussian in store, and repeats the draws from there. */
    public static void setSeedAndGaussian(Random random, long seed, double stored) {
        long earlier = seed;
        for (int draws = 1; draws <= MOST_DRAWS; draws++) {
            earlier = ((earlier - ADDEND) * INVERSE) & MASK;
            if (draws >= DRAWS_PER_PAIR && drawFirstOfPair(random, earlier).nextGaussian() == stored) {
                drawFirstOfPair(random, earlier);
                for (int i = DRAWS_PER_PAIR; i < draws; i++) {
                    random.nextInt();
                }
                return;
            }
        }
        throw new Refusal(
                "is a Random that has held the second Gaussian of a pair for too long to be put back on Android: "
                        + DRAW_PAIRS);
    }

    private static Random drawFirstOfPair(Random random, long seed) {
        random.setSeed(seed ^ MULTIPLIER);
        random.nextGaussian();
        return random;
    }
}
