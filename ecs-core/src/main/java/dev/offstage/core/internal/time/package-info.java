/**
 * Wake-ups by tick, for alarms and for the ends of flights' legs. Not API.
 *
 * <p>A {@code TimingWheel} is derived state. Its owner keeps each true due tick, so an entry is only a reminder, which may
 * be stale or there twice. A tick's entries come out as a {@code DueList} in stable-id order, whatever order they went in.
 */
@NullMarked
package dev.offstage.core.internal.time;

import org.jspecify.annotations.NullMarked;
