package dev.offstage.kinematic.component;

import dev.offstage.core.state.Immutable;
import java.util.stream.IntStream;

/** One side of a recipe, with resources by their kind number. */
@Immutable
public final class Amounts {
    public static final Amounts NONE = new Amounts(new int[0], new int[0]);

    private final int[] kinds;
    private final int[] counts;
    private final int total;

    public Amounts(int[] kinds, int[] counts) {
        this.kinds = kinds.clone();
        this.counts = counts.clone();
        total = IntStream.of(counts).sum();
    }

    /** The number of different kinds. */
    public int size() {
        return kinds.length;
    }

    public int kind(int index) {
        return kinds[index];
    }

    public int count(int index) {
        return counts[index];
    }

    public int total() {
        return total;
    }

    /** The index of a kind, or -1. */
    public int indexOf(int kind) {
        for (int i = 0; i < kinds.length; i++) {
            if (kinds[i] == kind) {
                return i;
            }
        }
        return -1;
    }

    /** The kind of the resource at a position, from 0 up to the total, when they are all laid out in order. */
    public int kindAt(int position) {
        int index = 0;
        for (int passed = counts[0]; passed <= position; passed += counts[index]) {
            index++;
        }
        return kinds[index];
    }
}
