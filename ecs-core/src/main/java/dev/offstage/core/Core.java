package dev.offstage.core;

import com.artemis.ArtemisPlugin;
import com.artemis.BaseSystem;
import com.artemis.WorldConfiguration;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.WorldConfigurationBuilder.Priority;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.artemis.SystemList;
import dev.offstage.core.state.Marked;
import java.util.function.Consumer;

/**
 * The plugin that gives a world its {@link Simulation}. The fidelity and history plugins add it by themselves; add it
 * yourself to choose a seed or to describe your state. It is immutable, so worlds on any threads may share it.
 */
public final class Core implements ArtemisPlugin {
    private final long seed;
    private final int outsideEntities;
    private final boolean checkMarks;
    private final boolean plainReflection;
    private final Consumer<StateModel> state;

    /** Core with every default. */
    public Core() {
        this(new Builder());
    }

    private Core(Builder builder) {
        seed = builder.seed;
        outsideEntities = builder.outsideEntities;
        checkMarks = builder.checkMarks;
        plainReflection = builder.plainReflection;
        state = builder.state;
    }

    /** Starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    @Override
    public void setup(WorldConfigurationBuilder builder) {
        builder.with(Priority.HIGHEST, systems());
    }

    /** Adds core to a plain configuration, ahead of the systems that it already has. Do this before other plugins. */
    public WorldConfiguration addTo(WorldConfiguration configuration) {
        SystemList.addFirst(configuration, systems());
        return configuration;
    }

    private BaseSystem[] systems() {
        Kernel kernel = new Kernel(outsideEntities, checkMarks, plainReflection);
        return new BaseSystem[] {kernel, new Simulation(kernel, seed, state)};
    }

    /** Options for {@link Core}. */
    public static final class Builder {
        private static final int MAX_OUTSIDE = 1 << 24;

        private long seed;
        private int outsideEntities = 4096;
        private boolean checkMarks;
        private boolean plainReflection;
        private Consumer<StateModel> state = model -> {};

        private Builder() {}

        /** The seed of the world's {@link Dice}; 0 by default. It is logical state, so a save brings its own. */
        public Builder seed(long seed) {
            this.seed = seed;
            return this;
        }

        /**
         * How many entities can be outside the simulation at once; 4,096 by default. The game's ids start above them,
         * so each costs a slot in every component mapper, and a save only loads where no more are reserved than were
         * when it was written.
         *
         * @throws OffstageException unless it is from 0 to 16,777,216
         */
        public Builder outsideEntities(int capacity) {
            if (capacity < 0 || capacity > MAX_OUTSIDE) {
                throw new OffstageException("outsideEntities is " + capacity + ": use 0 to " + MAX_OUTSIDE + ".");
            }
            outsideEntities = capacity;
            return this;
        }

        /** Describes the game's state. Runs once per world, before the game's systems initialize. Calls add up. */
        public Builder state(Consumer<StateModel> description) {
            state = state.andThen(description);
            return this;
        }

        /** Makes history compare {@link Marked} components anyway, and refuse a change without a mark. For tests. */
        public Builder checkMarks(boolean check) {
            checkMarks = check;
            return this;
        }

        /** Reads fields by plain reflection, which is slower. Happens by itself where no class can be generated. */
        public Builder plainReflection(boolean plain) {
            plainReflection = plain;
            return this;
        }

        /** The plugin, which any number of worlds can use. */
        public Core build() {
            return new Core(this);
        }
    }
}
