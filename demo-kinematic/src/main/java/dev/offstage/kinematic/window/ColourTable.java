package dev.offstage.kinematic.window;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A few colours that stand for many, as 0xRRGGBB. ImageIO would choose its own for each frame, and greys dark ones. */
final class ColourTable {
    private final int[] colours;
    private final Int2IntOpenHashMap indexes = new Int2IntOpenHashMap();

    /** Picks, again and again, the colour that is worst served for how much it is used. Flat areas so stay exact. */
    ColourTable(IntStream pixels, int size) {
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        pixels.forEach(pixel -> counts.addTo(pixel, 1));
        int[] all = counts.keySet().intStream().sorted().toArray();
        double[] weights = IntStream.of(all)
                .mapToDouble(colour -> Math.pow(counts.get(colour), 0.7))
                .toArray();
        int[] errors = new int[all.length];
        int[] nearest = new int[all.length];
        Arrays.fill(errors, Integer.MAX_VALUE);
        colours = new int[size];
        for (int index = 0; index < size; index++) {
            int worst = 0;
            for (int i = 0; i < all.length; i++) {
                worst = weights[i] * errors[i] > weights[worst] * errors[worst] ? i : worst;
            }
            colours[index] = all[worst];
            for (int i = 0; i < all.length; i++) {
                int error = distance(all[i], all[worst]);
                if (error < errors[i]) {
                    errors[i] = error;
                    nearest[i] = index;
                }
            }
        }
        for (int i = 0; i < all.length; i++) {
            indexes.put(all[i], nearest[i]);
        }
    }

    int[] colours() {
        return colours.clone();
    }

    /** The place of the colour that stands for one of the pixels. */
    int indexOf(int pixel) {
        return indexes.get(pixel);
    }

    private static int distance(int a, int b) {
        int sum = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int difference = ((a >> shift) & 0xff) - ((b >> shift) & 0xff);
            sum += difference * difference;
        }
        return sum;
    }
}
