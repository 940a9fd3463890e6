/**
 * Turns numbers and pages into few bytes, and back. Not API.
 *
 * <p>{@code Bytes} holds numbers of varying length, and is quick. {@code BitCoder} holds them in bits, and with a {@code
 * Predictor} in front of it a smooth series takes a few bits a value. A {@code PageDelta} is the difference between two
 * pages that may be many ticks apart. A {@code Palette} numbers rows that recur. {@code Deflate} is the general
 * compressor. Nothing here is lossy, and nothing knows of ticks or budgets.
 */
@NullMarked
package dev.offstage.history.internal.codec;

import org.jspecify.annotations.NullMarked;
