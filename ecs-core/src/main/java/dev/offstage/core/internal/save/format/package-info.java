/**
 * The body of a save, as docs/contributing.md describes it. Not API.
 *
 * <p>{@code WorldWriter} writes the ids, the {@code Manifest} and the tables of a frozen image, and {@code ValueWriter} the
 * objects in them, each once and each field in a column. Reading has three steps: {@code SavedWorld} parses the body into
 * values that only name their classes, a {@code Migrator} takes those through the game's versions, and {@code Binder} builds
 * real objects. The first two, and with a {@code Prebuilder} much of the third, need no world. {@code WorldReader} puts the
 * objects into an image, and {@code Losses} decides about what the game no longer has.
 */
@NullMarked
package dev.offstage.core.internal.save.format;

import org.jspecify.annotations.NullMarked;
