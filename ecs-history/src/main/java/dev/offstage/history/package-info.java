/** Rewind, playback and save games. */
@NullMarked
package dev.offstage.history;

import org.jspecify.annotations.NullMarked;
