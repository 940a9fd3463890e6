/**
 * The window: it opens the display, lays out the stage and the panels, and routes keys and the mouse.
 *
 * <p>A frame of a room depends on the moment alone, which {@code ScreenTest} checks by comparing pixels forwards and after a
 * rewind. Sparks and splats are effects of the event log. A trail is the predicted path of the same body thrown backwards,
 * so it is only approximate after a collision or a bounce that loses speed. The large map asks for the places of 1,500
 * resources a frame, lets the others fly on from where they were last seen, and makes no room real.
 *
 * <p>The manual's pictures come from {@code play --script docs/images/kinematic.txt --screenshot docs/images/kinematic.png}
 * and {@code play --film docs/images/rewind.gif}.
 */
@NullMarked
package dev.offstage.kinematic.window;

import org.jspecify.annotations.NullMarked;
