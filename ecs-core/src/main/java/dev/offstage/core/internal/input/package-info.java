/**
 * What came into the world from outside: commands, deltas and edits between ticks. None of it is logical state.
 *
 * <p>The past is a list of {@code InputEntry}s, each linked to the one before, and a place in it is an entry and a tick.
 * A tick with no command and the same delta as the last makes no entry. Since entries never change, an undone edit, a
 * branch and a corrected past are just other lists with the same beginning. {@code InputLog} makes the entries and knows
 * the last, its head; whoever moves the world through time moves the head too. An {@code InputPath} indexes one list by
 * tick, and an {@code InputRunner} resimulates a part of it. Commands are the API's {@code Edit}s, held as objects because the
 * API is built on this package.
 *
 * <p>A write between ticks that is no command is found by an {@code EditFinder}. Its entry holds the {@code EditedRows}, so
 * that a resimulation can make it again.
 *
 * <p>{@code Resimulation} is the scope around all ticks that are not live. It decides what of them stays.
 */
@NullMarked
package dev.offstage.core.internal.input;

import org.jspecify.annotations.NullMarked;
