package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Alarm;
import dev.offstage.core.Core;
import dev.offstage.core.Phase;
import dev.offstage.core.Restore;
import dev.offstage.core.RestoreListener;
import dev.offstage.core.Simulation;
import dev.offstage.core.state.Marked;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A move gives the recorded tick, whatever is written before it or while it runs. */
public class StrayWritesTest {
    public static class Health extends Component {
        int points = 100;
    }

    @Marked
    public static class Armour extends Component {
        int points;
    }

    public static class Burning extends Component {}

    /** Counts how often it is compared. */
    public static class Probe {}

    public static class Board {
        final int[][] cells = new int[3][3];
        final Probe probe = new Probe();
    }

    @SuppressWarnings("ImmutableEnumChecker") // the actions hold no state
    enum Write {
        FIELD(game -> game.healths.get(game.hero).points--),
        MARKED_FIELD(game -> {
            game.world.getMapper(Armour.class).get(game.hero).points++;
            game.simulation.marks(Armour.class).mark(game.hero);
        }),
        TRACKED(game -> game.board.cells[1][1]++),
        CREATE(game -> game.healths.create(game.world.create())),
        DELETE(game -> {
            if (game.simulation.isAlive(game.bystander)) {
                game.world.delete(game.bystander);
            }
        }),
        REMOVE(game -> game.world.getMapper(Armour.class).remove(game.hero)),
        ALARM(game -> game.alarm.set(game.hero, 1000));

        final Consumer<Arena> action;

        Write(Consumer<Arena> action) {
            this.action = action;
        }
    }

    enum Writer {
        BETWEEN_STEPS,
        BEFORE_RESTORE,
        AFTER_RESTORE,
        REBUILD_HOOK
    }

    /** Eight recorded ticks. The hero stops burning on the sixth, and the alarm rings on the seventh. */
    static final class Arena {
        final Board board = new Board();
        final World world;
        final Simulation simulation;
        final Timeline timeline;
        final ComponentMapper<Health> healths;
        final Alarm alarm;
        final int hero;
        final int bystander;
        final List<Long> digests = new ArrayList<>();
        int probesRead;

        Arena(boolean runAgain) {
            Core core = Core.builder()
                    .state(state -> state.track("board", board).encoded(Probe.class, this::read, bytes -> new Probe()))
                    .build();
            History history = runAgain ? History.builder().runAgain(3).build() : new History();
            world = new World(
                    new WorldConfigurationBuilder().with(core, history).build());
            simulation = world.getSystem(Simulation.class);
            timeline = world.getSystem(Timeline.class);
            healths = world.getMapper(Health.class);
            hero = world.create();
            bystander = world.create();
            world.edit(hero).add(new Health()).add(new Armour()).add(new Burning());
            alarm = simulation.alarm("heal", entity -> healths.get(entity).points += 5);
            alarm.set(hero, 7);
            simulation.alarm("douse", world.getMapper(Burning.class)::remove).set(hero, 6);
            simulation.on(Phase.MOVEMENT, () -> board.cells[0][0]++);
            for (int tick = 0; tick <= 8; tick++) {
                timeline.record();
                digests.add(simulation.digest());
                if (tick < 8) {
                    world.process();
                }
            }
        }

        private byte[] read(Probe probe) {
            probesRead++;
            return new byte[0];
        }
    }

    static Stream<Arguments> writes() {
        return Stream.of(Write.values())
                .flatMap(write -> Stream.of(Writer.values())
                        .flatMap(writer -> Stream.of(false, true).map(again -> Arguments.of(write, writer, again))));
    }

    @ParameterizedTest
    @MethodSource("writes")
    void aStepGivesTheRecordedTickAndItsFuture(Write write, Writer writer, boolean runAgain) {
        Arena game = new Arena(runAgain);
        game.timeline.seek(6);
        int[] writes = {0};
        Runnable stray = () -> {
            writes[0]++;
            write.action.accept(game);
        };
        switch (writer) {
            case BETWEEN_STEPS -> stray.run();
            case AFTER_RESTORE -> game.simulation.addRestoreListener(restore -> stray.run());
            case REBUILD_HOOK -> game.simulation.state().rebuild(Burning.class, entity -> stray.run());
            case BEFORE_RESTORE ->
                game.simulation.addRestoreListener(new RestoreListener() {
                    @Override
                    public void beforeRestore() {
                        stray.run();
                    }

                    @Override
                    public void afterRestore(Restore restore) {}
                });
        }
        game.timeline.step(-1);
        assertThat(writes[0]).isPositive();
        for (int tick = 5; tick <= 8; tick++) {
            assertThat(game.simulation.digest()).as("tick " + tick).isEqualTo(game.digests.get(tick));
            game.world.process();
        }
    }

    @Test
    void aListenerThatWritesNoEntityHearsOnce() {
        Arena game = new Arena(false);
        List<Restore> heard = new ArrayList<>();
        game.simulation.addRestoreListener(restore -> {
            heard.add(restore);
            Write.TRACKED.action.accept(game);
        });
        game.timeline.step(-1);
        assertThat(heard).hasSize(1);
    }

    @Test
    void aStepComparesTrackedStateOnceIfNoneOfTheGamesCodeRuns() {
        Arena game = new Arena(false);
        for (int i = 0; i < 70; i++) { // past the first reads, which check the encoding as well
            game.simulation.digest();
        }
        game.probesRead = 0;
        for (int i = 0; i < 8; i++) {
            game.timeline.step(-1);
        }
        assertThat(game.board.cells[0][0]).isZero();
        assertThat(game.probesRead).isBetween(8, 10);
    }
}
