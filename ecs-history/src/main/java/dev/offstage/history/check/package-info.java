/**
 * Ways to find out what rewinding misses in a game. For tests and debug builds.
 *
 * <p>An {@link dev.offstage.history.check.Audit} watches fields, and names those that change without being recorded. A
 * {@link dev.offstage.history.check.SyncTest} runs recorded ticks again, and so finds by its effect the state that no
 * audit can see. Neither changes the game's future.
 */
@NullMarked
package dev.offstage.history.check;

import org.jspecify.annotations.NullMarked;
