/**
 * How a world becomes a file and back. Not API.
 *
 * <p>A {@code CapturedWorld} is a frozen image with the names that only the live world can give to what is in it. Taking it
 * is all that the world's thread does to save. {@code Loading} reads a save into an image, so that the world is untouched
 * until the whole file has been understood, and is then an ordinary restore. A {@code DryRun} does both in memory.
 *
 * <p>From the bottom up, {@code file} has the bytes and the disk, {@code names} says what classes and objects are called,
 * {@code format} turns images into bytes and back, and {@code replay} builds on all of them.
 */
@NullMarked
package dev.offstage.history.save.internal;

import org.jspecify.annotations.NullMarked;
