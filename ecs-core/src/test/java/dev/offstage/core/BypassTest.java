package dev.offstage.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.artemis.World;
import com.artemis.WorldConfiguration;
import dev.offstage.OffstageException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An advance runs its ticks without {@code World.process()}, wherever the game could not tell. */
class BypassTest {
    private final World world = new World(new Core().addTo(new WorldConfiguration()));
    private final Simulation simulation = world.getSystem(Simulation.class);

    private void atTick(long tick, Runnable action) {
        simulation.alarm("at " + tick, entity -> action.run()).set(world.create(), tick);
    }

    private static boolean isInProcess() {
        return Arrays.stream(new Throwable().getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals(World.class.getName()));
    }

    @Test
    void aBypassedTickStillPurgesWhatItDeletes() {
        int doomed = world.create();
        List<Object> seen = new ArrayList<>();
        atTick(10, () -> world.delete(doomed));
        atTick(20, () -> seen.addAll(List.of(isInProcess(), world.create())));
        simulation.advance(30);

        assertThat(seen).containsExactly(false, doomed);
    }

    @Test
    void aBypassedTickCountsAsATickUntilItThrows() {
        atTick(10, () -> simulation.advance(1));

        assertThatThrownBy(() -> simulation.advance(30))
                .isInstanceOf(OffstageException.class)
                .hasMessageContaining("Cannot advance during a tick");
        simulation.advance(5);
        assertThat(simulation.tick()).isEqualTo(15);
    }

    @Test
    void aSubclassOfWorldSeesEveryTickThatRuns() {
        List<Long> ticks = new ArrayList<>();
        World own = new World(new Core().addTo(new WorldConfiguration())) {
            @Override
            public void process() {
                super.process();
                ticks.add(getSystem(Simulation.class).tick());
            }
        };
        own.getSystem(Simulation.class).advance(30);

        assertThat(ticks).containsExactly(1L, 30L);
    }
}
