/**
 * The 64-bit hash of logical state. Not API.
 *
 * <p>It is a sum over the rows of the engine's tables, each keyed by its table's name and its entity's stable id, so it
 * depends on no Artemis id and on no order of types. It trusts no change mark. Its value for a given state is the same
 * in every version of the library.
 *
 * <p>{@code FieldDigests} is its sibling for replays: a hash for each field that a save holds.
 */
@NullMarked
package dev.offstage.core.internal.digest;

import org.jspecify.annotations.NullMarked;
