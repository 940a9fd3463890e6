/**
 * Save games that survive crashes and new versions of the game.
 *
 * <p>{@link dev.offstage.history.save.Saves} takes a {@link dev.offstage.history.save.Capture} of a world's logical state,
 * which any thread can write to a file or a stream, with classes and fields by name. Loading is a restore, and begins only once the whole file has been understood, so a refused file leaves the world as
 * it was. What does not carry over as it was is named in the {@link dev.offstage.history.save.LoadReport}. An
 * {@link dev.offstage.history.save.Update} says what a version of the game has changed, and {@link
 * dev.offstage.history.save.Autosaves} keeps the last few saves in a folder.
 */
@NullMarked
package dev.offstage.history.save;

import org.jspecify.annotations.NullMarked;
