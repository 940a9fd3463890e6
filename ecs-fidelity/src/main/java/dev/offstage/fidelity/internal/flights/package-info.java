/**
 * Moves flights, ordinary and light alike. Not API.
 *
 * <p>A flight's logical state is its <em>anchor</em> (a room, a tick and a body), its expiry and, if it is light, its
 * cargo. The {@code FlightStore} holds that for every flight. A flight either follows a {@code Course}, an anchor that
 * all shots of a launcher share, and is a row among the {@code Followers}; or it is <em>loose</em>, with a {@code
 * FlightState} of its own. Which of the two it is makes no logical difference, so it can be loosened at any moment, and
 * is as soon as anything out of the ordinary happens to it.
 *
 * <p>{@code Launches} writes anchors. In each tick {@code Movement} steps the rooms that have physics, has the {@code
 * Schedule} look up the legs that began in the others, and hands the legs that end to {@code Arrivals}, in stable-id
 * order. A stepped room never reads a course's end or the memo.
 *
 * <p>The most common flight comes from a launcher and is taken by the recipient at the end of its leg. Its launch
 * copies the launcher's {@code KnownLeg} into an entry of the {@code Timetable}. On its tick that entry becomes an
 * <em>offer</em>, if its room's stamp is the same, which deleting the recipient changes too. A light flight's row and course are
 * fetched only if somebody asks.
 */
@NullMarked
package dev.offstage.fidelity.internal.flights;

import org.jspecify.annotations.NullMarked;
