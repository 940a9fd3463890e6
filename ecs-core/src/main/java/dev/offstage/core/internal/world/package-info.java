/**
 * Which entities are alive, and what the world is busy with. Not API.
 *
 * <p>An entity is alive from its creation until it is deleted, and keeps its id until it is purged. A world is
 * <em>settled</em> when its subscriptions are up to date and no deleted entity waits to be purged; only a settled world
 * is captured or restored. Whatever runs the game's code and may be left half done reports that to {@code Activity},
 * whose count of interruptions tells the next restore to rebuild.
 *
 * <p>During a resimulation, {@code Entities} tells an {@code Isolation} of each deletion and each change of components
 * before it happens. That keeps entities outside the simulation alive, and notes the {@code OriginalComponents} that the
 * restore at its end gives back.
 */
@NullMarked
package dev.offstage.core.internal.world;

import org.jspecify.annotations.NullMarked;
