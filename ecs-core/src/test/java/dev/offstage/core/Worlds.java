package dev.offstage.core;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;

/** Worlds for tests. */
final class Worlds {
    private Worlds() {}

    static World of(BaseSystem... systems) {
        return of(Core.builder(), systems);
    }

    static World of(Core.Builder core, BaseSystem... systems) {
        return new World(
                new WorldConfigurationBuilder().with(systems).with(core.build()).build());
    }

    static Simulation simulation(World world) {
        return world.getSystem(Simulation.class);
    }

    /** A game system that runs whatever it is given. */
    static final class Script extends BaseSystem {
        Runnable action = () -> {};

        @Override
        protected void processSystem() {
            action.run();
        }
    }
}
