/**
 * Finds who meets and who parts. Not API.
 *
 * <p>The logical state is which pairs were together at their last test: the {@code Company} component of the first of
 * each pair, which {@code Pairs} writes. All else is derived. The {@code PresenceIndex} has a {@code Presence} for each
 * entity of a kind that some {@code MeetingRule} names, listed by room, and brings those that have moved up to date
 * once a tick.
 *
 * <p>There is one test, {@code Distances.within}, and two ways to apply it. The {@code ProximityScan} applies it on
 * every tick to every pair of which one is in a stepped room. For the other pairs, whenever one of the two begins a
 * leg, the {@code Forecast} goes ahead to the first tick on which the test could give another answer, skipping only
 * ticks on which it cannot, and sleeps until then. {@code Encounters} runs both, and tells the game.
 *
 * <p>Two who are quick can pass each other between two ticks. Both ways hand such pairs to {@code Sweeps}, which
 * compares the {@code Stride} that each took in the tick.
 */
@NullMarked
package dev.offstage.fidelity.internal.meetings;

import org.jspecify.annotations.NullMarked;
