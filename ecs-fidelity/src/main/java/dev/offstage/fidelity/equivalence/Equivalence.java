package dev.offstage.fidelity.equivalence;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.fidelity.Level;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Checks that a game gives the same result at every level. It plays a script in a reference world whose rooms are all
 * real, then in a twin that switches levels and loses its memo at random, and compares logical state after every tick
 * and action. It overrides the game's own {@code Rooms.pinAll} in both.
 *
 * <p>Only one world exists at a time, and each is disposed of. A checker is immutable, and threads may share it if they
 * can share the game's hooks. Whatever the reference run throws is passed on.
 */
public final class Equivalence {
    private final Setup setup;

    private Equivalence(Setup setup) {
        this.setup = setup;
    }

    /** A checker with every default, for a game that builds a new world, with its rooms, on each call. */
    public static Equivalence of(Supplier<World> game) {
        return builder(game).build();
    }

    /** Starts a checker for a game that builds a new world, with its rooms, on each call. */
    public static Builder builder(Supplier<World> game) {
        return new Builder(game);
    }

    /**
     * The first divergence, if there is one. It plays the whole script at least twice.
     *
     * <p>If no room of the twin happened to leave the reference's level, it plays the script once more with every room
     * abstract, unless {@link Builder#switchEvery switchEvery(0)} forbids that. The fields of systems are compared only
     * if they are tracked.
     *
     * @throws OffstageException if no room of the twin ever left the reference's level, so that nothing was compared
     */
    public Optional<Divergence> check(List<Action> script) {
        return new Comparison(setup, script).run();
    }

    /**
     * As {@link #check}, for use in a test.
     *
     * @throws AssertionError with the report, if the twins diverge
     */
    public void verify(List<Action> script) {
        Divergence divergence = check(script).orElse(null);
        if (divergence != null) {
            throw new AssertionError(divergence.toString(), divergence.thrown().orElse(null));
        }
    }

    /**
     * A shorter script that still diverges, found by dropping actions and cutting runs short. A script that does not
     * diverge comes back as it is. It replays the game many times.
     */
    public List<Action> shrink(List<Action> script) {
        return diverges(script) ? Shrinker.shrink(script, this::diverges) : List.copyOf(script);
    }

    private boolean diverges(List<Action> script) {
        try {
            return new Comparison(setup, script).differs();
        } catch (RuntimeException unplayable) {
            return false; // It lost an action that a later one needs.
        }
    }

    /** Options for {@link Equivalence}. */
    public static final class Builder {
        private final Supplier<World> game;
        private Level reference = Level.REAL;
        private Runnable reset = () -> {};
        private Consumer<World> tick = World::process;
        private Consumer<World> invariant = world -> {};
        private long seed;
        private int switchEvery = 10;
        private int compareEvery = 1;

        private Builder(Supplier<World> game) {
            this.game = Objects.requireNonNull(game, "game");
        }

        /**
         * The reference's level, and the highest that the twin is given: {@code REAL} by default, or {@code PHYSICS} for a
         * game whose real rooms need a GPU.
         *
         * @throws OffstageException for {@code ABSTRACT}
         */
        public Builder reference(Level level) {
            if (!level.isAtLeast(Level.PHYSICS)) {
                throw new OffstageException("An abstract reference would prove nothing. Use REAL or PHYSICS.");
            }
            reference = level;
            return this;
        }

        /** Runs before each world is built, to reset global state such as a random generator. */
        public Builder reset(Runnable hook) {
            reset = Objects.requireNonNull(hook, "hook");
            return this;
        }

        /** How to run one tick; {@code World::process} by default. A game with history also records here. */
        public Builder tick(Consumer<World> oneTick) {
            tick = Objects.requireNonNull(oneTick, "oneTick");
            return this;
        }

        /** Runs in both twins after every tick and action, to assert a rule of the game. Calls add up. */
        public Builder invariant(Consumer<World> assertion) {
            invariant = invariant.andThen(assertion);
            return this;
        }

        /** The seed of the random switching; 0 by default. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /**
         * The mean number of ticks between random switches of a room's level; 10 by default. With 0, only the script and
         * the game's own focus switch levels or empty the memo.
         *
         * @throws OffstageException if it is negative
         */
        public Builder switchEvery(int ticks) {
            if (ticks < 0) {
                throw new OffstageException("switchEvery is " + ticks + ": use 0 for never, or a number of ticks.");
            }
            switchEvery = ticks;
            return this;
        }

        /**
         * Compares only after every {@code n}th tick or action, and after the last; 1 by default. In a large world comparing
         * costs far more than ticking. When it finds a difference, it plays the script again and compares after each, so it
         * still reports the first tick that differs. It misses a difference that has gone again by the next comparison.
         *
         * @throws OffstageException if it is below 1
         */
        public Builder compareEvery(int n) {
            if (n < 1) {
                throw new OffstageException("compareEvery is " + n + ": use 1 or more.");
            }
            compareEvery = n;
            return this;
        }

        /** The checker. */
        public Equivalence build() {
            return new Equivalence(new Setup(game, reference, reset, tick, invariant, seed, switchEvery, compareEvery));
        }
    }
}
