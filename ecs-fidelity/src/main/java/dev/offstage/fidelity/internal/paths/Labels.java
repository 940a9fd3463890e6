package dev.offstage.fidelity.internal.paths;

/** What one search knows of each doorway, by its index: the least effort so far, and the doorway before it on that way. */
final class Labels {
    /**
     * Two words for each doorway: the bits of the effort; and the doorway before it, above the number of the search that wrote
     * these. That number is negated once the search has gone on from there. So a new search has nothing to erase.
     */
    private long[] words = {};

    private int search;

    /** Begins a search among doorways whose indexes are below a limit. */
    void begin(int indexLimit) {
        if (words.length < 2 * indexLimit || search == Integer.MAX_VALUE) {
            words = new long[2 * indexLimit];
            search = 0;
        }
        search++;
    }

    /** Returns infinity for a doorway that has not been reached. */
    double effort(int index) {
        return Math.abs((int) words[2 * index + 1]) == search
                ? Double.longBitsToDouble(words[2 * index])
                : Double.POSITIVE_INFINITY;
    }

    int previous(int index) {
        return (int) (words[2 * index + 1] >> 32);
    }

    /** Notes a quicker way to a doorway, from which the search then has to go on again. */
    void improve(int index, double effort, int previous) {
        words[2 * index] = Double.doubleToRawLongBits(effort);
        link(index, previous, search);
    }

    /** Prefers another way that is as quick. */
    void setPrevious(int index, int previous) {
        link(index, previous, (int) words[2 * index + 1]);
    }

    /** Notes that the search goes on from a doorway, or returns false if it has done so since that last improved. */
    boolean close(int index) {
        boolean open = (int) words[2 * index + 1] == search;
        link(index, previous(index), -search);
        return open;
    }

    private void link(int index, int previous, int bySearch) {
        words[2 * index + 1] = (long) previous << 32 | (bySearch & 0xFFFFFFFFL);
    }
}
