/**
 * Rooms that run without physics or rendering, with the same outcome.
 *
 * <p>{@link dev.offstage.fidelity.Fidelity} gives a world four systems. {@link dev.offstage.fidelity.Rooms} has the
 * rooms, their layouts and the {@link dev.offstage.fidelity.Level} that each runs at. {@link
 * dev.offstage.fidelity.Flights} moves things by a step function, {@link dev.offstage.fidelity.Walkers} moves them
 * along paths, and {@link dev.offstage.fidelity.Meetings} tells when two come near each other.
 *
 * <p>Logical state is the same at every level, bit for bit. A level decides only how that state is worked out, and
 * which {@link dev.offstage.fidelity.Facet facets}, the derived components for physics and drawing, an entity has. So
 * game logic must read neither a level nor a facet.
 */
@NullMarked
package dev.offstage.fidelity;

import org.jspecify.annotations.NullMarked;
