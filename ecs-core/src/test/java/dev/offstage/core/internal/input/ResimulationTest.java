package dev.offstage.core.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.annotations.DelayedComponentRemoval;
import com.artemis.systems.IteratingSystem;
import com.artemis.utils.Bag;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.ids.IdAllocator;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.state.Derived;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ResimulationTest {
    static final class Point {
        float x;
    }

    public static class Place extends Component {
        Point point = new Point();

        @Override
        public String toString() {
            return "place " + point.x;
        }
    }

    @DelayedComponentRemoval
    public static class Fuse extends PooledComponent {
        int left = 3;

        @Override
        protected void reset() {
            left = 3;
        }

        @Override
        public String toString() {
            return "fuse " + left;
        }
    }

    @Derived
    public static class Sprite extends Component {}

    @Derived
    public static class Glow extends PooledComponent {
        int colour;

        @Override
        protected void reset() {
            colour = 0;
        }

        @Override
        public String toString() {
            return "glow " + colour;
        }
    }

    private static final List<Class<? extends Component>> TYPES =
            List.of(Place.class, Fuse.class, Sprite.class, Glow.class);

    record Spawn() implements Edit {
        @Override
        public void apply(World world) {
            world.getMapper(Fuse.class).create(world.create());
        }
    }

    /** Fuses burn down, inside the simulation and outside it. */
    private static final class Game {
        final World world;
        final Simulation simulation;
        final Kernel kernel;
        final Resimulation resimulation;
        Runnable script = () -> {};
        int drawn;

        Game(BaseSystem... more) {
            BaseSystem burning = new IteratingSystem(Aspect.all(Fuse.class)) {
                @Override
                protected void process(int entity) {
                    if (--world.getMapper(Fuse.class).get(entity).left == 0) {
                        world.delete(entity);
                    }
                }
            };
            BaseSystem scripted = new BaseSystem() {
                @Override
                protected void processSystem() {
                    script.run();
                }
            };
            BaseSystem drawing = new BaseSystem() {
                @Override
                protected void processSystem() {
                    drawn++;
                }
            };
            world = new World(new WorldConfigurationBuilder()
                    .with(Core.builder().outsideEntities(64).build())
                    .with(burning, scripted, drawing)
                    .with(more)
                    .build());
            simulation = world.getSystem(Simulation.class);
            simulation.presents(drawing);
            kernel = world.getSystem(Kernel.class);
            resimulation = kernel.resimulation();
        }

        <T extends Component> T add(int entity, Class<T> type) {
            return world.getMapper(type).create(entity);
        }

        int[] living() {
            IdAllocator ids = kernel.entities().allocator();
            return IntStream.range(0, ids.end())
                    .filter(entity -> ids.slot(entity) > 0)
                    .filter(simulation::isAlive)
                    .toArray();
        }

        void discard(Runnable job) {
            resimulation.discard(() -> {
                job.run();
                return null;
            });
        }

        void change(Random random) {
            int[] living = living();
            int entity = living.length == 0 ? world.create() : living[random.nextInt(living.length)];
            Class<? extends Component> type = TYPES.get(random.nextInt(TYPES.size()));
            switch (random.nextInt(11)) {
                case 0, 1 -> add(world.create(), type);
                case 2 -> add(simulation.createOutside(entity), type);
                case 3 -> add(simulation.createOutside(), type);
                case 4 -> world.delete(entity);
                case 5 -> world.getMapper(type).remove(entity);
                case 6 -> world.edit(entity).add(random.nextBoolean() ? new Place() : new Sprite());
                case 7 -> add(entity, Place.class).point.x++;
                case 8 -> simulation.input().submit(simulation.tick() + 1 + random.nextInt(3), 0, new Spawn());
                case 9 -> {
                    if (!world.getMapper(Glow.class).has(entity)) {
                        add(entity, Glow.class).colour = 1 + random.nextInt(9);
                    }
                }
                default -> add(entity, type);
            }
        }

        void roam(Random random, FrozenImage past) {
            for (int steps = random.nextInt(14); steps > 0; steps--) {
                switch (random.nextInt(20)) {
                    case 0, 1, 2, 3, 4 -> world.process();
                    case 5, 6 -> kernel.engine().restore(past);
                    case 7 -> world.setDelta(random.nextFloat());
                    case 8 -> discard(() -> roam(random, past));
                    case 9 -> {
                        script = () -> {
                            script = () -> {};
                            change(random);
                            throw new StackOverflowError("planted");
                        };
                        world.process();
                    }
                    default -> change(random);
                }
            }
        }

        /** Every component by its identity and its value. */
        List<Object> instances() {
            List<Object> all = new ArrayList<>(List.of(world.delta, drawn));
            for (int entity : living()) {
                all.add(entity + "/" + simulation.stableId(entity));
                for (Component component : world.getComponentManager().getComponentsFor(entity, new Bag<>())) {
                    all.addAll(List.of(component, component.toString()));
                }
            }
            return all;
        }

        /** Deleting entities one by one shows whose children are whose. */
        List<Object> future() {
            List<Object> seen = new ArrayList<>();
            for (int tick = 0; tick < 6; tick++) {
                world.process();
                seen.addAll(List.of(simulation.digest(), Arrays.toString(living())));
                Arrays.stream(living())
                        .filter(entity -> simulation.stableId(entity) > 0)
                        .limit(1)
                        .forEach(world::delete);
            }
            return seen;
        }
    }

    private static FrozenImage play(Game game, long seed) {
        Random random = new Random(seed);
        IntStream.range(0, 6).forEach(i -> game.change(random));
        FrozenImage past = game.kernel.engine().freeze();
        game.world.process();
        IntStream.range(0, 14).forEach(i -> game.change(random));
        game.kernel.entities().settle();
        return past;
    }

    @Test
    void whateverADiscardedOneDoesOrThrowsLeavesNoTrace() {
        int thrown = 0;
        for (long seed = 0; seed < 600; seed++) {
            Game game = new Game();
            Game twin = new Game();
            FrozenImage past = play(game, 7919 * seed);
            play(twin, 7919 * seed);
            List<Object> before = game.instances();
            Random random = new Random(-104_729 * seed);

            Throwable failure = catchThrowable(() -> game.discard(() -> game.roam(random, past)));

            if (failure != null) {
                assertThat(failure).as("seed %d", seed).hasMessage("planted").hasNoSuppressedExceptions();
                thrown++;
            }
            assertThat(game.simulation.isResimulating() || game.simulation.isTicking())
                    .isFalse();
            assertThat(game.instances()).as("seed %d", seed).isEqualTo(before);
            assertThat(game.future()).as("seed %d", seed).isEqualTo(twin.future());
        }
        assertThat(thrown).isBetween(100, 300);
    }

    @Test
    void aKeptOneEndsAsLiveTicksDoAndDrawsNothing() {
        for (long seed = 0; seed < 200; seed++) {
            Game game = new Game();
            Game live = new Game();
            play(game, 7919 * seed);
            play(live, 7919 * seed);
            int spark = game.simulation.createOutside();
            Fuse outside = game.add(spark, Fuse.class);
            int drawn = game.drawn;
            long ticks = 1 + seed % 5;

            game.resimulation.keep(() -> LongStream.range(0, ticks).forEach(tick -> game.world.process()));
            LongStream.range(0, ticks).forEach(tick -> live.world.process());

            assertThat(List.of(game.drawn, outside.left)).as("seed %d", seed).containsExactly(drawn, 3);
            for (int tick = 0; tick < 5; tick++) {
                assertThat(game.simulation.digest()).as("seed %d", seed).isEqualTo(live.simulation.digest());
                game.world.process();
                live.world.process();
            }
        }
    }

    @Test
    void aKeptOneLeavesOutsideEntitiesAsTheyWere() {
        Game game = new Game();
        int bomb = game.world.create();
        game.add(bomb, Fuse.class);
        game.simulation.createOutside(bomb);
        int spark = game.simulation.createOutside();
        Fuse sparkFuse = game.add(spark, Fuse.class);
        int camera = game.simulation.createOutside();
        Place view = game.add(camera, Place.class);
        int[] shot = new int[3];
        game.script = () -> {
            view.point.x++;
            game.world.delete(camera);
            shot[0] = game.world.create();
            shot[1] = game.simulation.createOutside(shot[0]);
            shot[2] = game.simulation.createOutside();
        };
        game.resimulation.keep(() -> IntStream.range(0, 4).forEach(tick -> game.world.process()));

        assertThat(game.simulation.tick()).isEqualTo(4);
        assertThat(List.of(sparkFuse.left, view.point.x, game.drawn)).containsExactly(3, 0f, 0);
        assertThat(game.living()).contains(spark, camera, shot[0], shot[1]).doesNotContain(shot[2]);
        assertThat(game.living())
                .as("those two, and four shots with their children")
                .hasSize(2 + 4 + 4);
        game.world.process();
        assertThat(List.of(sparkFuse.left, view.point.x, game.drawn)).containsExactly(2, 1f, 1);
    }

    @Test
    void aCameraThatHoldsALogicalVectorDoesNotTakeBackWhatIsKept() {
        Game game = new Game();
        Point position = game.add(game.world.create(), Place.class).point;
        game.add(game.simulation.createOutside(), Place.class).point = position;
        game.script = () -> position.x++;
        game.resimulation.keep(game.world::process);
        assertThat(position.x).isEqualTo(1);
    }

    @Test
    void anOutsideEntityThatCallbacksDeleteAndMakeAgainIsThereOnce() {
        Map<Integer, Integer> labels = new HashMap<>();
        Game game = new Game(new BaseEntitySystem(Aspect.all(Fuse.class)) {
            @Override
            protected void inserted(int entity) {
                labels.put(entity, world.getSystem(Simulation.class).createOutside(entity));
                world.getMapper(Sprite.class).create(labels.get(entity));
            }

            @Override
            protected void removed(int entity) {
                world.delete(labels.remove(entity));
            }

            @Override
            protected void processSystem() {}
        });
        int bomb = game.world.create();
        game.add(bomb, Fuse.class);
        int other = game.simulation.createOutside(bomb);
        game.discard(() -> game.simulation.advance(5));
        assertThat(game.living()).containsExactlyInAnyOrder(bomb, other, labels.get(bomb));
    }

    @Test
    void participantsEndInReverseOrderThoughOneThrows() {
        Game game = new Game();
        List<String> log = new ArrayList<>();
        game.resimulation.join(discarded -> () -> log.add("first " + discarded));
        game.resimulation.join(discarded -> () -> {
            log.add("second " + game.simulation.isResimulating());
            throw new IllegalStateException("closing");
        });
        assertThatThrownBy(() -> game.discard(game.world::process)).hasMessage("closing");
        assertThat(log).containsExactly("second false", "first true");
        assertThat(game.simulation.tick()).isZero();
    }
}
