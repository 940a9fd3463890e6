/**
 * History that resimulates: keyframes, and the game's own ticks to get from one to the next. Not API.
 *
 * <p>{@code Keyframes} is the way in: it records, and hands out the parts that seek, read and copy. Its {@code KeyframeTrack} has keyframes at some moments, and an edit that did not
 * come through the input has an entry there with its {@code EditedRows}. So the input leads from them to every moment. {@code LiveRecorder}
 * adds to the track while the game plays, and {@code EditFinder} finds those edits.
 *
 * <p>A {@code KeyframeRun} restores a keyframe and runs on. It always goes as far as the next keyframe and compares, and
 * nothing that it passed is shown unless the two agree. {@code Resimulator} makes such runs, for a new keyframe or to fill
 * the dense window, and {@code WindowPlanner} chooses the ticks that the window should have. A {@code WatchedWindow} is a
 * small one that has only the watched entities. One follows live play, and a held rewind may fill another.
 *
 * <p>So that there always is a next keyframe, the newest record is <em>sealed</em> with one before the world leaves it,
 * unless the window has that tick. The exceptions are the ticks before one that threw, which no run leads to the end of,
 * and a rewind of the watched entities, which cannot wait for a keyframe: a run to the newest record is compared with theirs.
 */
@NullMarked
package dev.offstage.history.internal.keyframe;

import org.jspecify.annotations.NullMarked;
