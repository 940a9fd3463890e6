/** The machinery behind playback. Not API. */
@NullMarked
package dev.offstage.history.playback.internal;

import org.jspecify.annotations.NullMarked;
