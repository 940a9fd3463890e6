/** A game as a player holds it: the playhead, edits, selection and messages. Nothing here needs a display. */
@NullMarked
package dev.offstage.kinematic.window.play;

import org.jspecify.annotations.NullMarked;
