/**
 * What a timeline is made of. Not API.
 *
 * <p>A {@code Recording} is the history of one block of ids: the list of kept {@code Ticks}, the one that the world was
 * last at (the <em>cursor</em>), the input that led to them, and their {@code States}. {@code DenseStates} keeps an image
 * at the cursor and a log of changes that can move it to any other tick: recording appends the rows in which the world
 * differs from the image, and seeking moves the image and has the state engine restore it. Package {@code again} has the
 * other kind, which keeps keyframes. {@code Queries} read the past a page at a time from either.
 *
 * <p>{@code Attachment}s follow the ticks, and the {@code Budget} counts all of it. A {@code Stretch} is a copy of some
 * ticks that can be put back, which package {@code branch} builds on.
 */
@NullMarked
package dev.offstage.history.internal.timeline;

import org.jspecify.annotations.NullMarked;
