/**
 * How much of each room is simulated, and the derived components that go with that. Not API.
 *
 * <p>The {@code Focus} holds what the game asked for, by room name. The {@code LevelPolicy} turns that into a level for
 * each room, only ever between ticks, and has the {@code Facets} follow. That decides which facets an entity should have,
 * and {@code AttachedFacets} runs their hooks. Nothing in this package is logical state or may change any.
 */
@NullMarked
package dev.offstage.fidelity.internal.levels;

import org.jspecify.annotations.NullMarked;
