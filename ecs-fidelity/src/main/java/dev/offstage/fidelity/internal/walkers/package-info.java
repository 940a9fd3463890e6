/**
 * Moves walkers. Not API.
 *
 * <p>A walker's logical state is a {@code Walk}: a point, or a route with a tick, the effort behind it on that tick,
 * and a speed. Its place on any tick is a function of those, the same at every level, so nothing is stepped. The only
 * work is at the end of each leg, for which {@code Walks} keeps a wake-up and {@code WalkMovement} moves it to the next
 * room. Keys, rules of doors and goals that are not exact have components of their own, which only entities that need
 * them get.
 *
 * <p>The {@code Planner} says which way a walker would take. An edit has the {@code Replanner} find those whose way it
 * touches. A walker's events wait in its {@code Walk}, so that a save has them, until {@code WalkEvents} reports them
 * in the arrivals phase.
 */
@NullMarked
package dev.offstage.fidelity.internal.walkers;

import org.jspecify.annotations.NullMarked;
