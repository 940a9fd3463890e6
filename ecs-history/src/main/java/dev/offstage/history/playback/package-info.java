/**
 * Playing a timeline at any speed, and showing the moments between its ticks.
 *
 * <p>A {@link dev.offstage.history.playback.Playhead} moves the timeline, and simulates on reaching the present. The
 * world is always at a whole tick: a {@link dev.offstage.history.playback.Sampler} blends copies of two, so nothing
 * blended can reach the simulation. An {@link dev.offstage.history.playback.EventLog} is kept and dropped with the
 * ticks, and {@link dev.offstage.history.playback.Effects} draws its events as functions of their age.
 */
@NullMarked
package dev.offstage.history.playback;

import org.jspecify.annotations.NullMarked;
