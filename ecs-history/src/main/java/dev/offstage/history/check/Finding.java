package dev.offstage.history.check;

/**
 * One line of an {@link Audit}.
 *
 * @param path the field, such as {@code Bomb.listener}
 * @param detail completes a sentence that begins with the path, and names the fix if there is a problem
 */
public record Finding(Kind kind, String path, String detail) {
    /** What a finding is about. All but the last are problems. */
    public enum Kind {
        /** Recording would refuse it. */
        UNRECORDABLE,
        /** It changed during play, and a rewind would leave it as it is. */
        UNRECORDED,
        /** Several entities hold one mutable object, and each records a copy. */
        ALIASED,
        /** Saving would refuse it, or the save would not run on in a new world. */
        UNSAVABLE,
        /** Logic reads the clock, the keyboard or a generator without a seed, so another run may differ. */
        NONDETERMINISTIC,
        /** How a field is treated. */
        TREATMENT
    }

    @Override
    public String toString() {
        return kind + " " + path + " " + detail;
    }
}
