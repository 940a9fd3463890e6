package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import dev.offstage.core.internal.tick.TimingWheel;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AlarmTest {
    private final World world = Worlds.of();
    private final Simulation simulation = Worlds.simulation(world);
    private final List<String> rung = new ArrayList<>();
    private final Alarm work = alarm("work");
    private final Alarm rest = alarm("rest");

    private Alarm alarm(String key) {
        return simulation.alarm(
                key, entity -> rung.add(simulation.tick() + " " + simulation.stableId(entity) + " " + key));
    }

    @Property(tries = 20, seed = "2")
    void alarmsRingByTickThenStableIdThenKind(@ForAll long seed) {
        AlarmTest test = new AlarmTest();
        Random random = new Random(seed);
        int[] entities = IntStream.range(0, 600).map(i -> test.world.create()).toArray();
        long[][] due = new long[entities.length][2];
        for (int i = 0; i < 12_000; i++) {
            int which = random.nextInt(entities.length);
            int kind = random.nextInt(2);
            Alarm alarm = kind == 0 ? test.work : test.rest;
            due[which][kind] = random.nextInt(8) == 0 ? 0 : 1 + random.nextInt(random.nextBoolean() ? 4 : 9000);
            if (due[which][kind] == 0) {
                alarm.cancel(entities[which]);
            } else {
                alarm.set(entities[which], due[which][kind]);
            }
        }
        TreeMap<Long, String> expected = new TreeMap<>();
        for (int which = 0; which < entities.length; which++) {
            for (int kind = 0; kind < 2; kind++) {
                if (due[which][kind] != 0) {
                    String text = due[which][kind] + " " + (which + 1) + (kind == 0 ? " work" : " rest");
                    expected.put(due[which][kind] * 10_000 + which * 2L + kind, text);
                }
            }
        }
        IntStream.range(0, 9000).forEach(tick -> test.world.process());
        assertThat(test.rung).containsExactlyElementsOf(expected.values());
    }

    @Test
    void theNextOwnerOfAnIdDoesNotInheritItsAlarm() {
        int entity = world.create();
        work.set(entity, 3);
        world.delete(entity);
        world.process();
        assertThat(world.create()).isEqualTo(entity);
        assertThat(work.due(entity)).isEqualTo(Alarm.NEVER);
        world.process();
        world.process();
        assertThat(rung).isEmpty();
    }

    @Test
    void anEarlierPhaseCanSetAnAlarmForItsOwnTick() {
        int entity = world.create();
        simulation.on(Phase.ARRIVALS, () -> rest.set(entity, simulation.tick()));
        world.process();
        assertThat(rung).containsExactly("1 1 rest");
    }

    @Test
    void theDueTickIsLogicalState() {
        int entity = world.create();
        Snapshot before = simulation.snapshot();
        work.set(entity, 5);
        assertThat(before.diff(simulation.snapshot()))
                .extracting(Difference::component)
                .containsExactly("alarm 'work'");
    }

    @Test
    void misuseIsRefusedWithTheFix() {
        int entity = world.create();
        world.process();
        assertThatThrownBy(() -> work.set(entity, 1)).hasMessageContaining("Use tick 2 or later");
        assertThatThrownBy(() -> work.set(simulation.createOutside(), 9))
                .hasMessageContaining("outside the simulation");
        assertThatThrownBy(() -> alarm("work")).hasMessageContaining("already has alarm 'work'");
    }

    @Test
    void cancelledEntriesDoNotPileUp() {
        long[] due = {0};
        TimingWheel wheel = new TimingWheel(new TimingWheel.Owner() {
            @Override
            public boolean isDue(int entity, int key, long order, long tick) {
                return tick == due[0];
            }
        });
        for (int i = 0; i < 200_000; i++) {
            due[0] = i % 2 == 0 ? 10 : 100_000 + i;
            wheel.add(due[0], 1, 0, 0);
        }
        assertThat(wheel.size()).isLessThan(5000);
    }
}
