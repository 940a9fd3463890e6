package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TickTest {
    private final Worlds.Script game = new Worlds.Script();
    private final World world = Worlds.of(game);
    private final Simulation simulation = Worlds.simulation(world);
    private final List<String> log = new ArrayList<>();

    record Spawn() implements Edit {
        @Override
        public void apply(World world) {
            world.create();
        }
    }

    @Test
    void phasesRunInOrderAheadOfTheGame() {
        for (Phase phase : List.of(Phase.ALARMS, Phase.MOVEMENT, Phase.EDITS, Phase.ARRIVALS)) {
            simulation.on(phase, () -> log.add(phase.name()));
        }
        game.action = () -> log.add("game " + simulation.tick() + " " + simulation.isTicking());
        simulation.afterTick(() -> log.add("after " + simulation.isTicking()));
        world.process();
        assertThat(log).containsExactly("EDITS", "MOVEMENT", "ARRIVALS", "ALARMS", "game 1 true", "after false");
    }

    @Test
    void anEditBetweenTicksAppliesAtOnce() {
        simulation.edit(new Spawn());
        assertThat(simulation.entity(1)).isNotNegative();
    }

    @Test
    void anEditDuringATickWaitsAsLogicalState() {
        World idle = Worlds.of();
        idle.process();
        game.action = () -> simulation.edit(new Spawn());
        world.process();
        assertThat(simulation.entity(1)).isEqualTo(-1);
        assertThat(simulation.digest()).isNotEqualTo(Worlds.simulation(idle).digest());
        world.process();
        assertThat(simulation.entity(1)).isNotNegative();
        assertThat(simulation.entity(2)).isEqualTo(-1);
    }

    @Test
    void anEditThatThrowsLosesNoneBehindIt() {
        game.action = () -> {
            simulation.edit(unused -> {
                throw new IllegalStateException("bad edit");
            });
            simulation.edit(new Spawn());
        };
        world.process();
        game.action = () -> {};
        assertThatThrownBy(world::process).hasMessage("bad edit");
        world.process();
        assertThat(simulation.entity(1)).isNotNegative();
    }

    @Test
    void inAPlainConfigurationCoreStillRunsFirst() {
        Worlds.Script early = new Worlds.Script();
        World plain = new World(new Core().addTo(new WorldConfiguration().setSystem(early)));
        early.action = () -> log.add("tick " + Worlds.simulation(plain).tick());
        plain.process();
        assertThat(log).containsExactly("tick 1");
    }

    @Test
    void diceDependOnSeedEntityAndCounterAlone() {
        Dice dice = Worlds.simulation(Worlds.of(Core.builder().seed(7))).dice();
        long first = dice.bits(3, 4);
        assertThat(dice.bits(3, 4)).isEqualTo(first);
        assertThat(List.of(dice.bits(4, 3), dice.bits(3, 5), simulation.dice().bits(3, 4)))
                .doesNotContain(first);
        int[] faces = new int[6];
        for (int shot = 0; shot < 60_000; shot++) {
            faces[dice.roll(shot % 10, shot / 10, 6)]++;
        }
        assertThat(Arrays.stream(faces)).allMatch(count -> Math.abs(count - 10_000) < 400);
        assertThatThrownBy(() -> dice.roll(1, 1, 0)).hasMessageContaining("at least one side");
    }

    @Test
    void queuingAndApplyingEditsAllocatesInProportionToTheirNumber() {
        int count = 50_000;
        int[] applied = {0};
        Edit edit = unused -> applied[0]++;
        game.action =
                () -> IntStream.range(0, simulation.tick() == 1 ? count : 0).forEach(i -> simulation.edit(edit));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        world.process();
        world.process();
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(200L * count);
        assertThat(applied[0]).isEqualTo(count);
    }

    @Test
    void anEditThatLooksAtTheStateSeesTheEditsBehindItAndLosesNone() {
        Set<Long> digests = new HashSet<>();
        Edit look = unused -> digests.add(simulation.digest());
        simulation.state().shared("look", look);
        game.action = () -> IntStream.range(0, 3).forEach(i -> simulation.edit(look));
        world.process();
        world.process();
        assertThat(digests).hasSize(3);
    }
}
