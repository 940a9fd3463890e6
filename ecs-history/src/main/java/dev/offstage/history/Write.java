package dev.offstage.history;

/**
 * One change to a value, as {@link Past#why} lists it. A value that does not exist before was created, and one that
 * does not exist after was removed or deleted.
 */
public record Write(Cause cause, Value before, Value after) {
    /** For people, such as {@code tick 40, system Poison: 10 -> 7}. */
    @Override
    public String toString() {
        if (cause.kind() == Cause.Kind.UNEXPLAINED) {
            return "tick " + cause.tick() + ", unexplained: " + before + " -> " + after + ". " + cause;
        }
        return "tick " + cause.tick() + ", " + cause + ": " + before + " -> " + after;
    }
}
