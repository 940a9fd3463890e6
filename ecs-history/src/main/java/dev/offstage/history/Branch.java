package dev.offstage.history;

/**
 * A future that is kept beside a {@link Timeline}, as it was when it was listed. It counts against the budget, and goes
 * when the tick that it forks from does.
 *
 * @param id stays the same through any switching; the first line of play has 0, and the name "main"
 * @param fork the first tick on which it may differ from the timeline
 * @param newest its last tick
 */
public record Branch(long id, String name, long fork, long newest) {}
