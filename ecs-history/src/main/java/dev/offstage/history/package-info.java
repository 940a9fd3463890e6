/**
 * Rewind, playback and save games.
 *
 * <p>{@link dev.offstage.history.History} gives a world its {@link dev.offstage.history.Timeline}, which keeps the
 * logical state of each recorded tick, within a budget of time and bytes. The world can be put at any kept tick, and
 * has the same future from there. Recording in the past drops what came after, unless that is kept as a
 * {@link dev.offstage.history.Branch}.
 */
@NullMarked
package dev.offstage.history;

import org.jspecify.annotations.NullMarked;
