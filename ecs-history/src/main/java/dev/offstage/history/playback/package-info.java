/**
 * What a game needs around its timeline: a {@link Playhead} that plays it both ways,
 * values between ticks, events, and effects that rewind.
 */
@NullMarked
package dev.offstage.history.playback;

import org.jspecify.annotations.NullMarked;
