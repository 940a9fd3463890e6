/**
 * What a game implements to say how things fly: one pure step function.
 *
 * <p>A {@link dev.offstage.fidelity.motion.Motion} moves a {@link dev.offstage.fidelity.motion.Body} by one tick
 * through a room's layout, and reports what it met to a {@link dev.offstage.fidelity.motion.Step}. It depends on
 * nothing else, so a room with physics can call it on every tick, and an abstract room can run it ahead once and
 * remember the result.
 */
@NullMarked
package dev.offstage.fidelity.motion;

import org.jspecify.annotations.NullMarked;
