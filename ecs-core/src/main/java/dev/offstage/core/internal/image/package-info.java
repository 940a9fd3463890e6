/**
 * The state engine: it captures logical state as an image, restores an image, and has derived state rebuilt. Not API.
 *
 * <p>{@code StateEngine} is the way in; the timeline, saves and the digest are its clients. Logical state is a set of
 * tables (package {@code table}), whose rows hold primitive bits and frozen values (package {@code value}). An {@code
 * Image} is a copy of those rows for one block of ids, in pages. It shares nothing mutable with the world. A
 * {@code FrozenImage} is one that never changes, and shares its unchanged pages with the one before.
 *
 * <p>To capture is to find the rows in which the world differs from an image, and to copy them in. To restore is to
 * find the same rows and write them the other way; {@code Restorer} does that until no callback has disturbed the
 * result. Listeners then mend derived state for the entities that were touched.
 *
 * <p>If a tick, a flush, an edit or a restore has not finished since the last seek or load, the next one trusts neither
 * change marks nor derived state: it compares every row, and tells its listeners to rebuild from logical state alone.
 * Mending and rebuilding must give the same future.
 */
@NullMarked
package dev.offstage.core.internal.image;

import org.jspecify.annotations.NullMarked;
