/**
 * What a timeline is made of. Not API.
 *
 * <p>A {@code Recording} is the history of one block of ids: the list of kept {@code Ticks}, an image of the state at
 * one of them (the <em>cursor</em>), and a log of changes that can move that image to any other. Recording appends the
 * rows in which the world differs from the image. Seeking moves the image, and has the state engine restore it. {@code
 * Queries} and {@code PageCopies} read the past from copies of pages, and never touch the world.
 */
@NullMarked
package dev.offstage.history.internal;

import org.jspecify.annotations.NullMarked;
