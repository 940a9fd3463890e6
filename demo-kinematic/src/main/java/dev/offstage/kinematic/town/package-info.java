/**
 * Makes the town that {@code play} opens: the built-in factory among several hundred generated rooms.
 *
 * <p>Nothing is aimed at a target that stands already, unless a plain lob will do. A {@code TrickShot} is thrown first,
 * its mirrors, fans and portals are put in its way as it flies, and the machine that takes it is built where it comes
 * down. {@code Ground} remembers where things stand and fly, so a later shot never meets them, and a later object never
 * disturbs an earlier shot. A try that does not fit is dropped. All positions are the world's until a {@code Lot}
 * becomes a room.
 */
@NullMarked
package dev.offstage.kinematic.town;

import org.jspecify.annotations.NullMarked;
