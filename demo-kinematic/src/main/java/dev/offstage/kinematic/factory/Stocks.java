package dev.offstage.kinematic.factory;

import java.util.Arrays;

/**
 * Makes the arrays that hold machines' stock. Machines with the same small stock share one, so a machine's turn fetches no
 * array of its own from memory, and history has none to copy.
 */
final class Stocks {
    /** Stocks of one or two ingredients are shared while there is less than this of each. */
    private static final int FEW = 32;

    private final int[][] singles = new int[FEW][];
    private final int[][] pairs = new int[FEW * FEW][];

    Stocks() {
        Arrays.setAll(singles, count -> new int[] {count});
        Arrays.setAll(pairs, both -> new int[] {both / FEW, both % FEW});
    }

    /** Returns a stock with more of one ingredient, or less. Neither array may be changed. */
    int[] plus(int[] stock, int ingredient, int amount) {
        int count = stock[ingredient] + amount;
        if (stock.length == 1 && isFew(count)) {
            return singles[count];
        } else if (stock.length == 2 && isFew(count) && isFew(stock[1 - ingredient])) {
            return pairs[ingredient == 0 ? count * FEW + stock[1] : stock[0] * FEW + count];
        }
        int[] changed = stock.clone();
        changed[ingredient] = count;
        return changed;
    }

    private static boolean isFew(int count) {
        return count >= 0 && count < FEW;
    }
}
