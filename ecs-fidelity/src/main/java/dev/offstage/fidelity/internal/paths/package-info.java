/**
 * Finds walkers' routes, and remembers them. Not API.
 *
 * <p>A {@code Path} crosses one room, and comes from the game's finder. A {@code Route} is the quickest chain of paths
 * through the doors that admit a {@code Traveller}: a pure function of the floors, the doors, the traveller and the
 * {@code Goal}, with ties broken by stable id. {@code RouteSearch} works it out, and a {@code Flood} proves early that
 * there is none.
 *
 * <p>Everything else here is derived, lies in one {@code PathMemo}, and may be dropped at any moment. A path is
 * remembered under its floor's index, and an edited floor has another index, so it cannot become wrong. A route is
 * remembered with a {@code RoomView} of each room that its search read. It still holds if no door has been added, its
 * own paths and doors are as they were, and nothing else that the search tried has become quicker, because a new search
 * would then choose the same. So nothing here has to follow an edit or a rewind.
 */
@NullMarked
package dev.offstage.fidelity.internal.paths;

import org.jspecify.annotations.NullMarked;
