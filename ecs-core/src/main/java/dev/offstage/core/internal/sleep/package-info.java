/**
 * Which ticks can be left out because nothing would happen on them. Not API.
 *
 * <p>Whatever runs in a tick is a {@code Sleeper}: it says when it is next due, or else it is due on every tick.
 * {@code IdleTicks} takes the earliest answer. A jump is not a step of its own: the clock moves over the idle ticks as the
 * next real tick begins, so everything that watches ticks sees one tick that is further on.
 */
@NullMarked
package dev.offstage.core.internal.sleep;

import org.jspecify.annotations.NullMarked;
