package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.InvocationStrategy;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import com.artemis.managers.GroupManager;
import com.artemis.managers.PlayerManager;
import com.artemis.managers.TagManager;
import com.artemis.systems.IteratingSystem;
import dev.offstage.OffstageException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AdvanceTest {
    private static final long YEAR = 60L * 60 * 60 * 24 * 365;

    public static class Burning extends Component {
        int left;
    }

    /** Stands in the way only while something burns. */
    static class Fire extends IteratingSystem {
        Fire() {
            super(Aspect.all(Burning.class));
        }

        @Override
        protected void process(int entity) {
            if (--world.getMapper(Burning.class).get(entity).left <= 0) {
                world.delete(entity);
            }
        }
    }

    record Ignite(int ticks) implements Edit {
        @Override
        public void apply(World world) {
            world.edit(world.create()).create(Burning.class).left = ticks;
        }
    }

    /** Alarms that set alarms, queue edits and start fires, near and far ahead. */
    private static final class Forest {
        final World world = Worlds.of(new Fire(), new TagManager(), new GroupManager(), new PlayerManager());
        final Simulation simulation = Worlds.simulation(world);
        final List<String> heard = new ArrayList<>();
        final Alarm alarm = simulation.alarm("lightning", this::strike);

        Forest(long seed) {
            Random random = new Random(seed);
            for (int i = 0; i < 4; i++) {
                alarm.set(world.create(), 1L + random.nextInt(6000));
                simulation.input().submit(1L + random.nextInt(20_000), i, new Ignite(3));
            }
        }

        void strike(int entity) {
            long now = simulation.tick();
            int roll = simulation.dice().roll(simulation.stableId(entity), now, 9000);
            heard.add(entity + " at " + now);
            switch (roll % 4) {
                case 0 -> simulation.edit(new Ignite(roll % 7));
                case 1 -> new Ignite(roll % 5).apply(world);
                default -> world.delete(entity);
            }
            alarm.set(simulation.isAlive(entity) ? entity : world.create(), now + 1 + (roll % 3 == 0 ? 0 : roll));
        }
    }

    @Property(tries = 25, seed = "18")
    void equalsTicking(@ForAll long seed) {
        Forest ticked = new Forest(seed);
        Forest advanced = new Forest(seed);
        Random random = new Random(seed);
        long skipped = 0;
        for (int stretch = 0; stretch < 8; stretch++) {
            int ticks = random.nextInt(stretch % 2 == 0 ? 9000 : 3);
            for (int i = 0; i < ticks; i++) {
                ticked.world.process();
            }
            skipped += advanced.simulation.advance(ticks).skipped();
            assertThat(advanced.simulation.digest()).isEqualTo(ticked.simulation.digest());
            for (Forest forest : List.of(ticked, advanced)) {
                new Ignite(2).apply(forest.world);
                forest.world.delete(forest.world.create());
            }
        }
        assertThat(advanced.heard).isEqualTo(ticked.heard);
        assertThat(skipped).isGreaterThan(ticked.simulation.tick() * 9 / 10);
    }

    @Test
    void yearsCostOneTickForEachAlarm() {
        World world = Worlds.of();
        Simulation simulation = Worlds.simulation(world);
        List<Long> rang = new ArrayList<>();
        Alarm alarm = simulation.alarm("spring", entity -> rang.add(simulation.tick()));
        for (int year = 1; year <= 3; year++) {
            alarm.set(world.create(), year * YEAR);
        }

        Advance advance = simulation.advance(4 * YEAR);

        assertThat(rang).containsExactly(YEAR, 2 * YEAR, 3 * YEAR);
        assertThat(advance.skipped()).isEqualTo(4 * YEAR - 5);
        assertThat(advance.obstacle()).isEmpty();
    }

    @Test
    void aSystemThatRunsOnEveryTickIsNamedUntilItSleeps() {
        Worlds.Script script = new Worlds.Script();
        Simulation simulation = Worlds.simulation(Worlds.of(script));
        List<Long> ran = new ArrayList<>();
        script.action = () -> ran.add(simulation.tick());

        assertThat(simulation.advance(100).obstacle().orElseThrow()).contains("Script runs", "simulation.sleeps");
        assertThat(ran).hasSize(100);

        ran.clear();
        simulation.sleeps(script, () -> simulation.tick() / 40 * 40 + 40);
        assertThat(simulation.advance(110).obstacle()).isEmpty();
        assertThat(ran).containsExactly(101L, 120L, 160L, 200L, 210L);
    }

    /** The fire has nothing to do as the alarm's tick begins, and the script is enabled only by that alarm. */
    @Test
    void aSystemThatGetsWorkDuringATickOfASleepTakesItsTurnInThatTick() {
        Worlds.Script script = new Worlds.Script();
        World world = Worlds.of(new TagManager(), new Fire(), script);
        Simulation simulation = Worlds.simulation(world);
        List<String> seen = new ArrayList<>();
        int log = world.create();
        script.setEnabled(false);
        script.action = () -> {
            seen.add(simulation.tick() + ": " + world.getMapper(Burning.class).get(log).left);
            script.setEnabled(false);
        };
        simulation
                .alarm("spark", entity -> {
                    world.edit(entity).create(Burning.class).left = 3;
                    script.setEnabled(true);
                })
                .set(log, 500);

        assertThat(simulation.advance(1000).skipped()).isEqualTo(995);
        assertThat(seen).containsExactly("500: 2");
        assertThat(simulation.isAlive(log)).isFalse();
    }

    @Test
    void theGameHasItsInvocationStrategyBackAfterASleepThatThrew() {
        World world = Worlds.of();
        Simulation simulation = Worlds.simulation(world);
        Object strategy = world.getInvocationStrategy();
        simulation
                .alarm("bomb", entity -> {
                    throw new IllegalStateException("bang");
                })
                .set(world.create(), 50);

        assertThatThrownBy(() -> simulation.advance(100)).hasMessage("bang");
        assertThat((Object) world.getInvocationStrategy()).isSameAs(strategy);
    }

    @Test
    void aDisabledSystemIsNoObstacle() {
        BaseSystem script = new Worlds.Script();
        Simulation simulation = Worlds.simulation(Worlds.of(script));
        script.setEnabled(false);

        assertThat(simulation.advance(100).skipped()).isEqualTo(98);
    }

    @Test
    void anIteratingSystemThatDoesMoreThanIterateIsAnObstacleWithNoEntities() {
        class Weather extends Fire {
            @Override
            protected void begin() {}
        }

        assertThat(Worlds.simulation(Worlds.of(new Weather()))
                        .advance(9)
                        .obstacle()
                        .orElseThrow())
                .contains("Weather runs on every tick");
    }

    @Test
    void aStepIsAnObstacleUnlessItSaysWhenItIsDue() {
        Simulation simulation = Worlds.simulation(Worlds.of());
        simulation.on(Phase.MOVEMENT, () -> {}, () -> Alarm.NEVER);
        simulation.afterTick(() -> {}, () -> simulation.tick() < 50 ? 50 : Alarm.NEVER);
        assertThat(simulation.advance(100).skipped()).isEqualTo(97);

        simulation.afterTick(() -> {});
        Advance advance = simulation.advance(100);
        assertThat(advance.skipped()).isZero();
        assertThat(advance.obstacle().orElseThrow()).contains("AdvanceTest", "simulation.afterTick");
    }

    @Test
    void theGamesOwnStrategyIsAnObstacleUntilItSleeps() {
        InvocationStrategy own = new InvocationStrategy() {};
        Simulation simulation = Worlds.simulation(new World(
                new WorldConfigurationBuilder().with(new Core()).register(own).build()));
        assertThat(simulation.advance(9).obstacle().orElseThrow()).contains("simulation.sleeps(strategy)");

        simulation.sleeps(own);
        assertThat(simulation.advance(9).skipped()).isEqualTo(7);
    }

    @Test
    void aSystemThatPresentsRunsOnTheLastTickAlone() {
        Worlds.Script renderer = new Worlds.Script();
        World world = Worlds.of(renderer, new Fire());
        Simulation simulation = Worlds.simulation(world);
        List<Long> drawn = new ArrayList<>();
        renderer.action = () -> drawn.add(simulation.tick());
        simulation.presents(renderer);
        new Ignite(20).apply(world);

        assertThat(simulation.advance(100).obstacle().orElseThrow()).contains("Fire has entities");
        world.process();

        assertThat(drawn).containsExactly(100L, 101L);
    }

    @Test
    void slicesWithNoTimeToSpareStillJumpAndEndAsOneRunDoes() {
        Forest whole = new Forest(1);
        Forest sliced = new Forest(1);
        whole.simulation.advance(50_000);

        Advance advance = sliced.simulation.beginAdvance(50_000);
        List<Double> progress = new ArrayList<>(List.of(advance.progress()));
        while (!advance.resume(Duration.ZERO)) {
            progress.add(advance.progress());
        }

        assertThat(progress).hasSizeBetween(10, 1000).startsWith(0.0).isSorted().doesNotHaveDuplicates();
        assertThat(advance.progress()).isEqualTo(1);
        assertThat(sliced.simulation.digest()).isEqualTo(whole.simulation.digest());
    }

    @Test
    void anAlarmCannotBeSetForATickThatWasJumpedOver() {
        World world = Worlds.of();
        Simulation simulation = Worlds.simulation(world);
        Alarm alarm = simulation.alarm("late", entity -> {});
        simulation.input().submit(500, 0, unused -> alarm.set(world.create(), 499));

        assertThatThrownBy(() -> simulation.advance(600)).hasMessageContaining("Use tick 500 or later");
    }

    @Test
    void misuseIsRefused() {
        Worlds.Script script = new Worlds.Script();
        World world = Worlds.of(script);
        Simulation simulation = Worlds.simulation(world);

        assertThatThrownBy(() -> simulation.advance(-1)).isInstanceOf(OffstageException.class);
        assertThatThrownBy(() -> simulation.advance(Long.MAX_VALUE)).isInstanceOf(OffstageException.class);
        assertThatThrownBy(() -> simulation.beginAdvance(5, () -> {}).finish()).hasMessageContaining("exactly once");
        script.action = () -> simulation.advance(1);
        assertThatThrownBy(world::process).hasMessageContaining("Cannot advance during a tick");
    }
}
