/**
 * The state engine: it captures logical state as an image, restores an image, and has derived state rebuilt. Not API.
 *
 * <p>{@code StateEngine} is the way in. Logical state is a set of tables (package {@code table}), whose rows hold primitive
 * bits and frozen values (package {@code graph}). An {@code Image} is a copy of those rows for one block of ids, in pages. It
 * shares nothing mutable with the world. Freezing it gives a {@code FrozenImage} with the very same pages, which the image
 * copies before it next writes to them.
 *
 * <p>A {@code Scan} finds the rows in which the world differs from an image. An image that follows change marks has a cursor
 * of its own into each table's, and into those inside tracked values, so that records, keyframes and the search for edits each go at their own pace. {@code
 * MarkCheck} holds the game to its promises about marks, and {@code Diff} says how two rows differ.
 *
 * <p>To capture is to copy the rows that a scan finds into the image. To restore is to write them the other way; {@code
 * Restorer} does that until no callback has disturbed the result. Listeners then update derived state for the entities that
 * were touched, and whatever they write to logical state is undone in a further round, except for {@code ListenerFlags}.
 *
 * <p>The {@code Digest} is a sum over rows, each keyed by its table's name and its entity's stable id, so it depends on no
 * Artemis id and on no order of types. It trusts no change mark and does not settle the world, and its value for a given
 * state is the same in every version of the library. {@code FieldDigests} is its sibling for replays.
 *
 * <p>If a tick, a flush, an edit or a restore has not finished since the last seek or load, the next one trusts neither
 * change marks nor derived state: it compares every row, and tells its listeners to rebuild from logical state alone.
 * Updating and rebuilding must give the same future.
 */
@NullMarked
package dev.offstage.core.internal.image;

import org.jspecify.annotations.NullMarked;
