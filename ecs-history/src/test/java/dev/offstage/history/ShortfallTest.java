package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import dev.offstage.core.Core;
import dev.offstage.core.Edit;
import dev.offstage.history.AwkwardValues.Holder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class ShortfallTest {
    private final List<Shortfall> told = new ArrayList<>();

    /** Makes 8 kB of noise a tick. */
    private static Game noisy(History.Builder history) {
        Game game = new Game(Core.builder(), history.maxBytes(1 << 20));
        long[] noise = new long[1000];
        game.add(game.world.create(), Holder.class).value = noise;
        Random random = new Random(1);
        game.logic = () -> Arrays.setAll(noise, unused -> random.nextLong());
        return game;
    }

    @Test
    void theGameIsToldOnceWhatTakesTheRoomAndCanAskUntilItFitsAgain() {
        Game game = noisy(History.builder().keepSeconds(5).onShortfall(told::add));
        game.tick(10);
        assertThat(game.timeline.shortfall()).isEmpty();
        game.tick(400);

        assertThat(told).singleElement().asString().contains("budget of 1.0 MB", "taken by Holder (", "Raise maxBytes");
        Shortfall now = game.timeline.shortfall().orElseThrow();
        assertThat(now.ticksKept()).isEqualTo(410 - game.timeline.oldest()).isLessThan(128);
        assertThat(now.secondsKept()).isEqualTo(now.ticksKept() / 64.0);

        game.logic = () -> {};
        game.tick(330);
        assertThat(game.timeline.shortfall()).isEmpty();
    }

    @Test
    void nothingIsShortWhereTheBudgetIsEnoughOrIsTheOnlyLimit() {
        for (History.Builder history :
                List.of(History.builder().keepTicks(20), History.builder().keepSeconds(Double.POSITIVE_INFINITY))) {
            Game game = noisy(history.onShortfall(told::add));
            game.tick(300);
            assertThat(game.timeline.oldest()).isGreaterThan(100);
            assertThat(game.timeline.shortfall()).isEmpty();
        }
        assertThat(told).isEmpty();
    }

    private record Paint(String pixels) implements Edit {
        @Override
        public void apply(World world) {}
    }

    @Test
    void largeCommandsAreNamedAndPushOutOnlyTheOldestTicks() {
        for (History.Builder history :
                List.of(History.builder(), History.builder().runAgain(1000))) {
            Game game = new Game(Core.builder(), history.maxBytes(1 << 20).onShortfall(told::add));
            for (int tick = 1; tick <= 400; tick++) {
                game.simulation.input().submit(new Paint("x".repeat(4000)));
                game.tick(1);
                assertThat(tick - game.timeline.oldest()).isGreaterThanOrEqualTo(Math.min(tick - 1, 40));
                assertThat(game.timeline.bytes()).isLessThanOrEqualTo(1 << 20);
            }
            assertThat(game.timeline.shortfall().orElseThrow().toString()).contains("taken by commands and edits (");
        }
    }

    @Test
    void aCommandThatFillsTheBudgetIsNamedAlthoughItIsNotKept() {
        for (History.Builder history :
                List.of(History.builder(), History.builder().runAgain())) {
            told.clear();
            Game game = new Game(Core.builder(), history.maxBytes(1 << 20).onShortfall(told::add));
            game.tick(3);
            game.simulation.input().submit(new Paint("x".repeat(2 << 20)));
            game.tick(3);

            assertThat(told).singleElement().asString().contains("taken by commands and edits (");
            assertThat(game.timeline.shortfall().orElseThrow().bytesByType().get("commands and edits"))
                    .isGreaterThan(2 << 20);
        }
    }

    @Test
    void byDefaultThereIsOneWarning() {
        List<String> logged = new ArrayList<>();
        Logger logger = Logger.getLogger(History.class.getName());
        logger.setFilter(entry -> !logged.add(entry.getLevel() + " " + entry.getMessage()));
        try {
            noisy(History.builder()).tick(300);
        } finally {
            logger.setFilter(null);
        }
        assertThat(logged).singleElement().asString().startsWith("WARNING History keeps only");
    }
}
