/**
 * History by running again. Not API.
 *
 * <p>A <em>place</em> is a tick and the last input entry that the world had taken in. The {@code Journal} has keyframes at
 * some places, and a patch for each edit that did not come through the input. With the recording's input, that leads to
 * every place. {@code LiveJournal} adds to it while the game plays, and {@code EditFinder} finds those edits.
 *
 * <p>A {@code Runner} restores a keyframe and runs on. It always goes as far as the next keyframe and compares, and
 * nothing that it passed is shown unless the two agree. On the way it records the {@code Window}: a dense log of the
 * stretch on show, in which steps, samplers and queries work as they do in dense history.
 *
 * <p>So that there always is a next keyframe, the newest record gets one before the world leaves it, unless the window
 * has that tick. The exception is the stretch before a tick that threw, which no run leads to the end of.
 */
@NullMarked
package dev.offstage.history.internal.keyframe;

import org.jspecify.annotations.NullMarked;
