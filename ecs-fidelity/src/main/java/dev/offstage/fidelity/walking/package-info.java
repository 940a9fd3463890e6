/**
 * What walkers walk on, and what they tell the game.
 *
 * <p>A room's floor is an immutable value, by default a {@link dev.offstage.fidelity.walking.TileGrid}. A {@link
 * dev.offstage.fidelity.walking.PathFinder} finds the way across one floor, and knows nothing of rooms or doors: {@link
 * dev.offstage.fidelity.Walkers} joins its paths, and reports each {@link dev.offstage.fidelity.walking.WalkEvent}.
 */
@NullMarked
package dev.offstage.fidelity.walking;

import org.jspecify.annotations.NullMarked;
