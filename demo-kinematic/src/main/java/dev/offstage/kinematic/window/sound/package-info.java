/** Synthesized sounds that follow the playhead. */
@NullMarked
package dev.offstage.kinematic.window.sound;

import org.jspecify.annotations.NullMarked;
