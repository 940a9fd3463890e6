package dev.offstage.history.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Restore;
import dev.offstage.core.RestoreListener;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Derived;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Capture;
import dev.offstage.history.save.Saves;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A system whose restore listener only raises a flag, and whose derived cache is made again when it is next read. */
public class ListenerFlagsTest {
    static final class Bank extends BaseSystem {
        long gold = 1;
        boolean odd;
        boolean dirty = true;

        @Derived
        long interest;

        long interest() {
            if (dirty) {
                interest = gold / 2 + 1;
                dirty = false;
            }
            return interest;
        }

        @Override
        protected void processSystem() {
            gold += interest();
            odd = !odd;
            dirty = true;
            interest();
        }
    }

    private final Bank bank = new Bank();
    private World world;
    private Timeline timeline;

    private void start(History history, boolean before) {
        world = new World(
                new WorldConfigurationBuilder().with(history).with(bank).build());
        timeline = world.getSystem(Timeline.class);
        world.getSystem(Simulation.class).addRestoreListener(new RestoreListener() {
            @Override
            public void beforeRestore() {
                bank.dirty |= before;
            }

            @Override
            public void afterRestore(Restore restore) {
                bank.dirty |= !before;
            }
        });
    }

    private long play(int ticks) {
        for (int i = 0; i < ticks; i++) {
            world.process();
            timeline.record();
        }
        return bank.gold;
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void theFutureIsTheSameAfterSeeksAndALoad(boolean runAgain, boolean before) {
        start(runAgain ? History.builder().runAgain().build() : new History(), before);
        Saves saves = Saves.builder("bank").build();
        play(3);
        Capture third = saves.read(saves.capture(world).toBytes());
        long tenth = play(7);

        timeline.seek(8);
        timeline.seek(3); // The flag is still raised, since nothing has read the cache.
        assertThat(bank.odd).isTrue();
        assertThat(play(7)).isEqualTo(tenth);

        third.restore(world);
        assertThat(play(7)).isEqualTo(tenth);
    }

    @Test
    void aNumberThatAListenerWritesIsUndoneAndAFlagThatItLeavesAloneRewinds() {
        start(new History(), false);
        int[] heard = {0};
        world.getSystem(Simulation.class).addRestoreListener(restore -> {
            bank.gold += 100;
            bank.odd |= heard[0]++ == 0;
        });
        long second = play(2);
        play(3);

        timeline.seek(4);
        assertThat(bank.odd).isTrue();
        timeline.seek(2);
        assertThat(bank.gold).isEqualTo(second);
        assertThat(bank.odd).isFalse();
    }

    @Test
    void aDeclaredFlagIsAsRecorded() {
        start(new History(), false);
        world.getSystem(Simulation.class).state().trackSystems();
        play(3);

        timeline.seek(2);
        assertThat(bank.dirty).isFalse();
    }
}
