/**
 * How a world becomes a file and back. Not API.
 *
 * <p>{@code SaveFile} is the envelope with its checksum. {@code WorldWriter} writes ids and tables into the payload,
 * and {@code ValueWriter} the objects in them, each once. Reading has three steps: {@code ValueReader} parses the
 * payload into values that name classes but load none, {@code Migrations} mends those, and {@code Binder} builds real
 * objects of the classes that {@code KnownTypes} admits. {@code WorldReader} copies these into an image, so the world
 * is untouched until the whole file has been understood, and loading is an ordinary restore.
 */
@NullMarked
package dev.offstage.history.save.internal;

import org.jspecify.annotations.NullMarked;
