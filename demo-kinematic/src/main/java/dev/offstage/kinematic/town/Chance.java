package dev.offstage.kinematic.town;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;

/** Seeded choices. It uses only the method of {@link Random} whose results Java specifies, so every JVM agrees. */
final class Chance {
    private final Random random;

    Chance(long seed) {
        random = new Random(seed);
    }

    /** Both ends included. */
    int between(int low, int high) {
        return low + random.nextInt(high - low + 1);
    }

    boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }

    /** 1 or -1. */
    int sign() {
        return oneIn(2) ? 1 : -1;
    }

    <T> T among(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** The first of so many tries that works. */
    static <T> Optional<T> firstOf(int tries, Supplier<Optional<T>> attempt) {
        Optional<T> result = Optional.empty();
        for (int i = 0; i < tries && result.isEmpty(); i++) {
            result = attempt.get();
        }
        return result;
    }
}
