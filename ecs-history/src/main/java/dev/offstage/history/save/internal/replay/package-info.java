/**
 * Replay files. Not API.
 *
 * <p>A file is a row of checksummed {@code Frames}: the game's name, a save, blocks of steps, perhaps more saves and
 * blocks, and an end mark. A {@code ReplayWriter} decides what is in it: it follows the world's input entries, and cuts the file
 * back where the past has been replaced. {@code BlockWriter} turns its entries into steps, and {@code StepReader}
 * reads them back one by one. The blocks are one deflate stream, which begins afresh after each cut.
 */
@NullMarked
package dev.offstage.history.save.internal.replay;

import org.jspecify.annotations.NullMarked;
