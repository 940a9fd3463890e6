package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.core.Core;
import dev.offstage.history.RandomWorld.Numbers;
import dev.offstage.history.RandomWorld.Things;
import java.lang.management.ManagementFactory;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private static final long BUDGET = 6 << 20;

    private static long liveHeap() {
        System.gc();
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @Test
    void theByteBudgetHoldsOnTheHeapOverAMillionTicks() {
        Game game = new Game(
                Core.builder(),
                History.builder().keepSeconds(Double.POSITIVE_INFINITY).maxBytes(BUDGET));
        Random random = new Random(1);
        int[] entities = IntStream.range(0, 16).map(i -> game.world.create()).toArray();
        game.logic = () -> {
            int index = random.nextInt(entities.length);
            game.add(entities[index], Numbers.class).large = random.nextLong();
            switch (random.nextInt(40)) {
                case 0 -> {
                    game.world.delete(entities[index]);
                    entities[index] = game.world.create();
                }
                case 1 -> game.add(entities[index], Things.class).name = "x".repeat(random.nextInt(300));
                case 2 ->
                    game.add(entities[index], Things.class).stock =
                            random.ints(random.nextInt(99)).toArray();
                default -> {}
            }
        };
        game.tick(5000); // loads every class
        game.timeline.clear();
        long empty = liveHeap();
        for (int round = 0; round < 10; round++) {
            game.tick(100_000);
            assertThat(game.timeline.bytes()).isLessThanOrEqualTo(BUDGET);
            assertThat(liveHeap() - empty).as("heap after round %d", round).isBetween(BUDGET / 3, BUDGET);
        }
        assertThat(game.timeline.newest() - game.timeline.oldest()).isBetween(10_000L, 900_000L);
        game.timeline.seek(game.timeline.oldest());
    }
}
