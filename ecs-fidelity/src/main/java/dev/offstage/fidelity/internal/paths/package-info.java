/**
 * Finds walkers' routes, and remembers them. Not API.
 *
 * <p>A {@code Path} crosses one room, and comes from the game's finder. A {@code Route} is the quickest chain of paths
 * through open doors: a pure function of the floors, the doors and its two ends, with ties broken by stable id. {@code
 * RouteSearch} works it out, from the {@code Exits} of each room that it enters.
 *
 * <p>Everything else here is derived, and may be dropped at any moment. A path is remembered under its floor's index, so it
 * is either right or out of reach. A route is remembered with the exits that its search read. It still holds if no door has been
 * added, none of those exits has become better and the ones that it uses are as they were, because a new search would then choose the same. So nothing
 * here has to follow an edit or a rewind.
 */
@NullMarked
package dev.offstage.fidelity.internal.paths;

import org.jspecify.annotations.NullMarked;
