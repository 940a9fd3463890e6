/**
 * The body of a save, as docs/formats.md describes it. Not API.
 *
 * <p>{@code WorldWriter} writes the ids and tables of a frozen image, and {@code ValueWriter} the objects in them, each once
 * and each field in a column. Reading has three steps: {@code SavedWorld} parses the body into values that name classes but
 * load none, {@code Migrations} updates those, and {@code Binder} builds real objects. {@code WorldReader} copies these into
 * an image.
 */
@NullMarked
package dev.offstage.history.save.internal.format;

import org.jspecify.annotations.NullMarked;
