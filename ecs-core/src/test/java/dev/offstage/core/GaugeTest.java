package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GaugeTest {
    private static final int TANKS = 4;
    private static final long[] LEVELS = {-20, 0, 1, 37, 100};

    private final Worlds.Script script = new Worlds.Script();
    private final World world = Worlds.of(script);
    private final Simulation simulation = Worlds.simulation(world);
    private final Gauge water = simulation.gauge("water", -20, 100);
    private final List<String> heard = new ArrayList<>();

    /** The same tanks twice: in the gauge, and by adding on every tick. */
    private final class Tanks {
        final int[] entities = new int[TANKS];
        final long[] values = new long[TANKS];
        final long[] rates = new long[TANKS];
        final long[] lowest = new long[TANKS];
        final long[] highest = new long[TANKS];
        final List<String> expected = new ArrayList<>();
        final Random random;

        Tanks(long seed) {
            random = new Random(seed);
            for (int i = 0; i < TANKS; i++) {
                entities[i] = world.create();
                water.set(entities[i], 0);
            }
        }

        void become(int i, long value) {
            values[i] = value;
            lowest[i] = Math.min(lowest[i], value);
            highest[i] = Math.max(highest[i], value);
        }

        void add() {
            for (int i = 0; i < TANKS; i++) {
                become(i, Math.max(-20, Math.min(100, values[i] + rates[i])));
            }
        }

        void meddle() {
            int i = random.nextInt(TANKS);
            long amount = random.nextInt(161) - 80L;
            switch (random.nextInt(40)) {
                case 0 -> {
                    rates[i] = amount / (1 + random.nextInt(30));
                    water.setRate(entities[i], rates[i]);
                }
                case 1 -> {
                    long sum = Math.max(-20, Math.min(100, values[i] + amount));
                    assertThat(water.add(entities[i], amount)).isEqualTo(sum - values[i]);
                    become(i, sum);
                }
                case 2 -> {
                    become(i, Math.max(-20, amount));
                    water.set(entities[i], amount);
                }
                default -> assertThat(water.get(entities[i])).isEqualTo(values[i]);
            }
        }

        void compare() {
            for (int i = 0; i < TANKS; i++) {
                for (long level : LEVELS) {
                    if (lowest[i] < level && level <= values[i]) {
                        expected.add(note(entities[i], "up", level));
                    }
                }
                for (int k = LEVELS.length - 1; k >= 0; k--) {
                    if (highest[i] > LEVELS[k] && LEVELS[k] >= values[i]) {
                        expected.add(note(entities[i], "down", LEVELS[k]));
                    }
                }
                lowest[i] = values[i];
                highest[i] = values[i];
            }
        }
    }

    private String note(int entity, String way, long level) {
        return simulation.tick() + ": " + simulation.stableId(entity) + " " + way + " to " + level;
    }

    private void listen() {
        for (long level : LEVELS) {
            if (level > -20) {
                water.onRise(level, entity -> heard.add(note(entity, "up", level)));
            }
            if (level < 100) {
                water.onFall(level, entity -> heard.add(note(entity, "down", level)));
            }
        }
    }

    @Property(tries = 30, seed = "20")
    void equalsAddingOnEveryTick(@ForAll long seed) {
        new GaugeTest().compareWithAdding(seed);
    }

    private void compareWithAdding(long seed) {
        listen();
        Tanks tanks = new Tanks(seed);
        simulation.on(Phase.MOVEMENT, tanks::add);
        simulation.on(Phase.ARRIVALS, tanks::meddle);
        simulation.on(Phase.ALARMS, tanks::compare);
        script.action = tanks::meddle;
        for (int tick = 0; tick < 1500; tick++) {
            world.process();
            tanks.meddle();
        }

        assertThat(heard).isEqualTo(tanks.expected).hasSizeGreaterThan(100);
    }

    @Test
    void itCostsNothingBetweenThresholds() {
        Gauge growth = simulation.gauge("growth", 0, 1_000_000_000_000L);
        growth.onRise(7_000_000_001L, entity -> heard.add("ripe at " + simulation.tick()));
        int crop = world.create();
        growth.set(crop, 0);
        growth.setRate(crop, 7);
        simulation.sleeps(script);

        assertThat(growth.tickOf(crop, 7_000_000_001L)).isEqualTo(1_000_000_001);
        assertThat(growth.tickOf(crop, -1)).isEqualTo(Alarm.NEVER);
        assertThat(simulation.advance(2_000_000_000).skipped()).isEqualTo(2_000_000_000 - 3);
        assertThat(heard).containsExactly("ripe at 1000000001");
        assertThat(growth.get(crop)).isEqualTo(14_000_000_000L);
    }

    @Test
    void aTankThatFillsWithinOneTickOfBeingEmptiedIsHeardEachTime() {
        water.onRise(100, entity -> {
            heard.add("full at " + simulation.tick());
            water.set(entity, 0);
        });
        int tank = world.create();
        water.set(tank, 0);
        water.setRate(tank, 100);

        simulation.advance(3);

        assertThat(heard).containsExactly("full at 1", "full at 2", "full at 3");
    }

    @Test
    void anEntityThatAListenerDeletesIsNotHeardAndLeavesNoValueToItsId() {
        int first = world.create();
        int second = world.create();
        water.onRise(50, entity -> {
            heard.add("entity " + entity);
            world.delete(second);
        });
        for (int tank : new int[] {second, first}) {
            water.set(tank, 49);
            water.setRate(tank, 1);
        }

        world.process();

        assertThat(heard).containsExactly("entity " + first);
        assertThat(world.create()).isEqualTo(second);
        assertThat(water.has(second)).isFalse();
    }

    @Test
    void anEntityWhoseValueAListenerTakesAwayIsNotHeard() {
        int first = world.create();
        int second = world.create();
        water.onRise(50, entity -> {
            heard.add(entity + " has " + water.get(entity));
            water.remove(second);
        });
        for (int tank : new int[] {first, second}) {
            water.set(tank, 49);
            water.setRate(tank, 1);
        }

        world.process();

        assertThat(heard).containsExactly(first + " has 50");
    }

    @Test
    void theWidestBoundsAndRatesDoNotOverflow() {
        long most = 1_000_000_000_000_000_000L;
        Gauge debt = simulation.gauge("debt", -most, most);
        int entity = world.create();
        debt.set(entity, Long.MIN_VALUE);
        debt.setRate(entity, most);
        simulation.advance(50);

        assertThat(debt.get(entity)).isEqualTo(most);
        assertThat(debt.add(entity, Long.MIN_VALUE)).isEqualTo(-2 * most);
    }

    @Test
    void misuseIsRefused() {
        int entity = world.create();

        assertThatThrownBy(() -> water.setRate(entity, 1)).hasMessageContaining("no value in gauge 'water'");
        assertThatThrownBy(() -> water.set(simulation.createOutside(), 1)).hasMessageContaining("outside");
        assertThatThrownBy(() -> water.onRise(-20, unused -> {})).hasMessageContaining("from -19 to 100");
        assertThatThrownBy(() -> water.onFall(100, unused -> {})).hasMessageContaining("from -20 to 99");
        assertThatThrownBy(() -> simulation.gauge("oil", 5, 4)).hasMessageContaining("lower one first");
        assertThatThrownBy(() -> simulation.gauge("water", 0, 4)).hasMessageContaining("water");
    }

    @Test
    void aThresholdOfATickThatThrewIsHeardOnTheNextAsAfterALoad() {
        water.onRise(1, entity -> heard.add("tick " + simulation.tick()));
        int tank = world.create();
        water.set(tank, 0);
        water.setRate(tank, 1);
        simulation.on(Phase.EDITS, () -> {
            if (simulation.tick() == 1) {
                throw new IllegalStateException("broken");
            }
        });
        assertThatThrownBy(world::process).hasMessage("broken");
        world.process();
        assertThat(heard).containsExactly("tick 2");
    }
}
