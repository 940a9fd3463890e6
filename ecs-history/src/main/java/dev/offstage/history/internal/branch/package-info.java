/**
 * Other pasts and futures than the one on the timeline. Not API.
 *
 * <p>A recording is one line of ticks. {@code Branches} holds the stretches that could take the place of its end: undo
 * points, the futures that undoing set aside, and the game's branches. Undo, redo and switching are all one move, which
 * sets the line's end aside and puts a stretch there. A stretch that forks from a part which is itself set aside has that
 * as its parent, so they form a tree.
 *
 * <p>{@code Rollback} runs the line's end again with other input, and {@code LookAhead} runs the game and takes it back.
 */
@NullMarked
package dev.offstage.history.internal.branch;

import org.jspecify.annotations.NullMarked;
