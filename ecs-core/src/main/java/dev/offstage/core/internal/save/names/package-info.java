/**
 * What a save calls classes, shared objects, constants and lambdas, so that each loads as the same one. Not API.
 *
 * <p>The format sees only the two directions: a {@code Namer} for writing and a {@code Resolver} for reading. Some names can
 * only be found in the live world, so a {@code Surveyor} walks each capture on the world's thread and leaves the answers with
 * the namer. {@code KnownTypes} decides for both directions which classes a file may hold, and {@code Renames} has what the
 * game has renamed since a save was written.
 */
@NullMarked
package dev.offstage.core.internal.save.names;

import org.jspecify.annotations.NullMarked;
