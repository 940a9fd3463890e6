package dev.offstage.history.save;

import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.annotations.Transient;
import com.artemis.systems.IteratingSystem;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.core.Input;
import dev.offstage.core.Simulation;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongConsumer;

/** A small game with input. The sample replay is of this game, so add to it but change nothing. */
public final class Pond extends IteratingSystem {
    static final Saves SAVES = Saves.builder("pond").build();

    static final class Meal {
        int grams;
    }

    public static class Fish extends Component {
        float x;
        int age;
        String name;
        final List<Meal> meals = new ArrayList<>();
    }

    /** Nothing of it is saved but the depth. */
    public static class Ripple extends Component {
        static final class Ring {
            transient int seen;
            transient String by;
            int depth;
        }

        transient int count;
        final Ring ring = new Ring();
        final List<Ring> rings = new ArrayList<>(List.of(new Ring()));
    }

    @Transient
    public static class Glint extends Component {
        int brightness;
    }

    record Release(String name, float x) implements Edit {
        @Override
        public void apply(World world) {
            Fish fish = world.getMapper(Fish.class).create(world.create());
            fish.name = name;
            fish.x = x;
        }
    }

    /** It feeds every fish, and complains only afterwards if that was too much. */
    record Feed(int grams) implements Edit {
        @Override
        public void apply(World world) {
            Pond pond = world.getSystem(Pond.class);
            for (int i = 0; i < pond.getEntityIds().size(); i++) {
                Meal meal = new Meal();
                meal.grams = grams;
                pond.fishes.get(pond.getEntityIds().get(i)).meals.add(meal);
            }
            if (grams > 100) {
                throw new IllegalArgumentException("overfed");
            }
        }
    }

    private final Random current = new Random(3);
    ComponentMapper<Fish> fishes;
    Simulation simulation;
    Input input;
    LongConsumer extra = tick -> {};

    private Pond() {
        super(Aspect.all(Fish.class));
    }

    static Pond plain() {
        return in(new WorldConfigurationBuilder());
    }

    static Pond with(History.Builder history) {
        return in(new WorldConfigurationBuilder().with(history.build()));
    }

    private static Pond in(WorldConfigurationBuilder builder) {
        Pond pond = new Pond();
        new World(builder.with(pond).with(new Core()).build()).setDelta(1 / 64f);
        return pond;
    }

    @Override
    protected void initialize() {
        simulation.state().track("current", current);
        input = simulation.input();
    }

    @Override
    protected void process(int entity) {
        Fish fish = fishes.get(entity);
        fish.x += world.delta * (1 + fish.meals.size()) * current.nextInt(3);
        if (++fish.age == 150) {
            world.delete(entity);
        }
    }

    @Override
    protected void end() {
        extra.accept(simulation.tick());
    }

    World world() {
        return world;
    }

    Timeline timeline() {
        return world.getSystem(Timeline.class);
    }

    ReplayRecorder recorder() {
        return ReplayRecorder.of(SAVES, world);
    }

    Replay load(Path file) {
        Replay replay = Replay.read(SAVES, file);
        replay.load(world);
        return replay;
    }

    void record() {
        if (timeline() != null) {
            timeline().record();
        }
    }

    Pond run(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
            record();
        }
        return this;
    }

    Pond apply(Edit edit) {
        input.apply(edit);
        record();
        return this;
    }

    /** 200 ticks with some of every kind of input. */
    Pond playSession() {
        apply(new Release("Ada", 1)).run(10);
        long now = simulation.tick();
        input.submit(now + 5, 1, new Feed(3));
        input.submit(now + 5, 0, new Release("Bo", 2));
        run(60);
        world.setDelta(1 / 32f);
        run(70).apply(new Release("Cy", 3)).apply(new Feed(4));
        try {
            input.apply(new Feed(101));
        } catch (IllegalArgumentException overfed) {
            record();
        }
        return run(60);
    }
}
