package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.core.Input;
import dev.offstage.history.RandomWorld.Numbers;
import dev.offstage.history.check.SyncTest;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyncTestTest {
    private final Game game = new Game();
    private final List<Long> repeated = new ArrayList<>();

    @Test
    void itWarnsWhenItRunsFewerTicksThanWereAskedFor() {
        List<String> warnings = new ArrayList<>();
        Logger logger = Logger.getLogger(SyncTest.class.getName());
        logger.setLevel(java.util.logging.Level.WARNING);
        logger.setFilter(entry -> !warnings.add(entry.getMessage()));
        game.tick(4);
        try {
            assertThat(SyncTest.run(game.world, 3, repeated::add)).isEmpty();
            assertThat(warnings).isEmpty();
            assertThat(SyncTest.run(game.world, 4, repeated::add)).isEmpty();
        } finally {
            logger.setFilter(null);
        }
        assertThat(repeated).containsExactly(2L, 3L, 4L, 2L, 3L, 4L);
        assertThat(warnings).singleElement().asString().contains("only 3 of the 4 ticks");
    }

    private static Edit times(int factor, int entity) {
        return world -> {
            Numbers numbers = world.getMapper(Numbers.class).get(entity);
            numbers.whole = numbers.whole * factor + Math.round(64 * world.delta);
        };
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keptInputNeedsNoHookAndWaitingCommandsStayWaiting(boolean runAgain) {
        Game played = new Game(Core.builder(), runAgain ? History.builder().runAgain(3) : History.builder());
        int entity = played.world.create();
        played.add(entity, Numbers.class);
        Input input = played.simulation.input();
        input.submit(3, 1, times(2, entity));
        input.submit(3, 0, times(3, entity));
        input.submit(9, 0, times(5, entity));
        played.tick(4);
        input.apply(times(7, entity));
        played.timeline.record();
        input.apply(times(11, entity)); // in the next tick's record
        played.world.setDelta(1 / 8f);
        input.submit(times(13, entity));
        played.tick(3);
        assertThat(SyncTest.runExactly(played.world, 6)).isEmpty();

        int before = played.get(entity, Numbers.class).whole;
        played.tick(2);
        assertThat(played.get(entity, Numbers.class).whole).as("what waited").isEqualTo(before * 5 + 8);
    }

    @Test
    void aCommandThatReadsMoreThanTheWorldIsFound() {
        int entity = game.world.create();
        game.add(entity, Numbers.class);
        int[] untracked = {0};
        game.simulation.input().submit(3, 0, world -> game.get(entity, Numbers.class).whole = ++untracked[0]);
        game.tick(5);
        assertThat(SyncTest.run(game.world, 4).orElseThrow().tick()).isEqualTo(3);
    }

    @Test
    void anEditThatIsNotInputNeedsTheHook() {
        int entity = game.world.create();
        game.add(entity, Numbers.class);
        game.tick(2);
        game.simulation.edit(times(2, entity));
        game.simulation.input().submit(times(3, entity));
        game.tick(2);
        assertThatThrownBy(() -> SyncTest.run(game.world, 3)).hasMessageContainingAll("On tick 2", "input().apply");
        assertThat(SyncTest.run(game.world, 3, tick -> {
                    if (tick == 3) {
                        game.simulation.edit(times(2, entity));
                    }
                }))
                .isEmpty();
    }

    @Test
    void runExactlyRefusesToRunShort() {
        game.tick(4);
        assertThatThrownBy(() -> SyncTest.runExactly(game.world, 4, repeated::add))
                .isInstanceOf(OffstageException.class)
                .hasMessageContaining("only 3 of the 4 ticks");
        game.tick();
        assertThat(SyncTest.runExactly(game.world, 4, repeated::add)).isEmpty();
        assertThat(repeated).containsExactly(2L, 3L, 4L, 5L);
    }
}
