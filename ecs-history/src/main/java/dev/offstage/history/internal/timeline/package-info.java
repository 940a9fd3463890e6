/**
 * What a timeline does, on top of the stores of packages {@code log} and {@code keyframe}. Not API.
 *
 * <p>A {@code Recording} builds the parts for one block of ids. They share a line of ticks and a dense window, which either
 * has them all, or is opened by keyframes where it is needed. {@code Recorder} adds ticks, {@code Mover} puts the world at
 * one, {@code PastReader} reads them a page at a time, and {@code Retention} decides what is forgotten. {@code
 * WatchedRewind} moves only the watched entities while rewind is held.
 *
 * <p>{@code Forks} holds the copies that could take the place of the line's end: {@code UndoPoints}, and the {@code Futures}
 * that undoing set aside or that the game keeps. {@code UndoRedo} and {@code Branches} both make its one move, in which
 * the {@code Splicer} sets the line's end aside and puts a copy there. {@code UndoSteps} makes the points, and {@code
 * Rollback} plays the line's end again with other input. Both put the end back if they fail.
 */
@NullMarked
package dev.offstage.history.internal.timeline;

import org.jspecify.annotations.NullMarked;
