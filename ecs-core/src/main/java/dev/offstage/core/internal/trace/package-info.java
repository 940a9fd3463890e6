/**
 * Tracing which system, command or listener changes the world. Not API.
 *
 * <p>The library cannot see a write, so it announces each turn instead: a command, an alarm, a listener, a system. An
 * observer compares the state that it cares about at each announcement, and what changed is the last writer's doing.
 * Nobody observes a live tick, so there an announcement is one test for null.
 */
@NullMarked
package dev.offstage.core.internal.trace;

import org.jspecify.annotations.NullMarked;
