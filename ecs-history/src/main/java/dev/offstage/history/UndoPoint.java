package dev.offstage.history;

/**
 * A moment that {@link Timeline#undo} can return to.
 *
 * @param name the game's, such as that of the edit which followed
 */
public record UndoPoint(String name, long tick) {}
