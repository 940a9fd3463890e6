/**
 * How a world becomes a file and back. Not API.
 *
 * <p>A {@code CapturedWorld} is a frozen image with the {@code Findings} of a {@code Survey}: the keys, constants and
 * lambdas that only the live world can name. Taking it is all that the world's thread does. On any thread, {@code
 * WorldWriter} then writes its ids and tables into a body, and {@code ValueWriter} the objects in them, each once and
 * each field in a column. A {@code Save} is a {@code Header} and that body, compressed, in an {@code Envelope} with a
 * checksum. {@code SaveFile} puts it on disk, in the order that the {@code WriteQueue} keeps.
 *
 * <p>Reading has three steps: {@code SavedWorld} parses the body into values that name classes but load none, {@code
 * Migrations} mends those, and {@code Binder} builds real objects of the classes that {@code KnownTypes} admits. {@code
 * WorldReader} copies these into an image, so the world is untouched until the whole file has been understood, and
 * {@code Loading} is an ordinary restore.
 */
@NullMarked
package dev.offstage.history.save.internal;

import org.jspecify.annotations.NullMarked;
