package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.OffstageException;
import dev.offstage.history.check.SyncTest;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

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
