package dev.offstage.history;

import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;

/** A world with history, and one system that runs whatever it is given. */
public final class Game {
    public final World world;
    public final Simulation simulation;
    public final Timeline timeline;
    public Runnable logic = () -> {};

    Game(BaseSystem... systems) {
        this(Core.builder(), History.builder(), systems);
    }

    public Game(Core.Builder core, History.Builder history, BaseSystem... systems) {
        BaseSystem script = new BaseSystem() {
            @Override
            protected void processSystem() {
                logic.run();
            }
        };
        world = new World(new WorldConfigurationBuilder()
                .with(script)
                .with(systems)
                .with(history.build(), core.build())
                .build());
        world.setDelta(1 / 64f);
        simulation = world.getSystem(Simulation.class);
        timeline = world.getSystem(Timeline.class);
    }

    void tick() {
        world.process();
        timeline.record();
    }

    void tick(int times) {
        for (int i = 0; i < times; i++) {
            tick();
        }
    }

    <T extends Component> T add(int entity, Class<T> type) {
        return world.getMapper(type).create(entity);
    }

    <T extends Component> T get(int entity, Class<T> type) {
        return world.getMapper(type).get(entity);
    }
}
