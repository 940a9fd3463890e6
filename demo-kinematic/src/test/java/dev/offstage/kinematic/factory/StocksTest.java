package dev.offstage.kinematic.factory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class StocksTest {
    private final Stocks stocks = new Stocks();

    @Test
    void aStockOfAnySizeIsReplacedAndNeverChanged() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            int[] stock = random.ints(1 + random.nextInt(3), 0, 40).toArray();
            int[] before = stock.clone();
            int ingredient = random.nextInt(stock.length);
            int amount = random.nextInt(-stock[ingredient], 3);
            int[] expected = stock.clone();
            expected[ingredient] += amount;

            assertThat(stocks.plus(stock, ingredient, amount)).isEqualTo(expected);
            assertThat(stock).isEqualTo(before);
        }
    }

    @Test
    void machinesWithTheSameSmallStockShareIt() {
        assertThat(stocks.plus(new int[] {1, 2}, 0, 1)).isSameAs(stocks.plus(new int[] {2, 5}, 1, -3));
    }
}
