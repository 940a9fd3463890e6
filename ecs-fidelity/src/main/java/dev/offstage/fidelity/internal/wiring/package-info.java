/**
 * Keeps the other packages in step with each other. Not API.
 *
 * <p>An entity is in at most one room, as a resident or as a flight, and {@code Membership} is the one place that changes
 * this. {@code Removals} follows what the game deletes, and {@code RestoreUpdater} what a rewind or a load has written.
 * {@code Options} and {@code LayoutUsers} hold what the game chose when it built the plugin.
 */
@NullMarked
package dev.offstage.fidelity.internal.wiring;

import org.jspecify.annotations.NullMarked;
