/**
 * How a world becomes bytes and back. Not API.
 *
 * <p>A {@code CapturedWorld} is a frozen image with the names that only the live world can give to what is in it. Taking it
 * is all that the world's thread does to save. {@code Loading} reads a save into an image, so that the world is untouched
 * until the whole save has been understood, and is then an ordinary restore. A {@code DryRun} does both in memory.
 *
 * <p>From the bottom up, {@code bytes} has numbers and texts, {@code names} says what classes and objects are called, and
 * {@code format} turns images into bytes and back. Files, threads and replays are history's.
 */
@NullMarked
package dev.offstage.core.internal.save;

import org.jspecify.annotations.NullMarked;
