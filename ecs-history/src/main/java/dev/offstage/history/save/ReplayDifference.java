package dev.offstage.history.save;

import java.util.List;

/**
 * Where two replays of one game first differ. Either their input does, or they had the same input and recorded other
 * states, as when two machines have fallen out of step.
 *
 * @param tick the tick of the input, or the first on which both recorded a digest and those differ
 * @param agreedTick the last tick on which both recorded the same digest, or -1
 * @param leftInput what the first replay has there, for people to read; empty if the input is the same
 * @param rightInput the same for the second
 * @param fields those whose recorded hashes differ, such as {@code Health.points}. One is missed once in 256 times.
 */
public record ReplayDifference(long tick, long agreedTick, String leftInput, String rightInput, List<String> fields) {
    /** Copies the fields. */
    public ReplayDifference {
        fields = List.copyOf(fields);
    }

    /** Whether the input differs, rather than only the state. */
    public boolean isInput() {
        return !leftInput.isEmpty();
    }

    /** A sentence for people. */
    @Override
    public String toString() {
        if (isInput()) {
            return "The input differs on tick " + tick + ": " + leftInput + " / " + rightInput + ".";
        }
        return "With the same input, tick " + tick + " differs" + (fields.isEmpty() ? "" : " in ")
                + String.join(", ", fields) + "."
                + (agreedTick < 0 ? " They begin differently." : " Tick " + agreedTick + " is the last that agrees.");
    }
}
