/**
 * What playheads, samplers and event logs are made of. Not API.
 *
 * <p>A {@code PlayPosition} is a playhead's place on one timeline: the tick that the world is at, less a lag. The world
 * itself is only ever at a whole tick; a moment between two is blended from copies of their rows, by a {@code Blend} for each
 * column. {@code Travel} moves the position through time. An {@code EventStore} keeps an {@code EventBatch} for each tick that had events, cut and evicted with
 * the timeline, and an {@code EventCursor} is one listener's place in it.
 */
@NullMarked
package dev.offstage.history.playback.internal;

import org.jspecify.annotations.NullMarked;
