/**
 * Which ticks a timeline keeps, and what is kept beside them. Not API.
 *
 * <p>A {@code Line} has the kept {@code Ticks}, the input that led to them, and the <em>cursor</em>: the kept tick that the
 * world was last recorded at or moved to. It knows nothing of the world's state at those ticks. A {@code Moment} is finer
 * than a tick, since any number of edits can be made on one. An {@code Attachment}, such as an event log or a playhead's
 * position, hears of every change to the line.
 */
@NullMarked
package dev.offstage.history.internal.ticks;

import org.jspecify.annotations.NullMarked;
