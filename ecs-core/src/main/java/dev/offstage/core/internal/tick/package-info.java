/**
 * What is due on which tick: alarms, gauges, and the ticks on which nothing is. Not API.
 *
 * <p>A {@code TimingWheel} is derived state. Its owner keeps each true due tick, so an entry is only a reminder, which may
 * be stale or there twice. A tick's entries come out as a {@code DueList} in stable-id order, whatever order they went in.
 * {@code TickBuckets} is its storage, and that of the flights' timetable. Whoever owns a wheel is {@code Scheduled}.
 *
 * <p>A {@code GaugeTable} holds one gauge's logical rows: a base, its tick, a rate, and the lowest and highest that the
 * value was at the row's last reading and at the writes since. Between writes a value moves one way, so those two tell
 * which {@code Thresholds} it has passed. When a row next passes one follows from the row, so the queue in {@code Gauges}
 * is derived, and a save can be loaded by a game with other thresholds.
 *
 * <p>Whatever runs in a tick is a {@code Sleeper}: it says when it is next due, or else it is due on every tick.
 * {@code IdleTicks} takes the earliest answer. A jump is not a step of its own: the clock moves over the idle ticks as the
 * next real tick begins, so everything that watches ticks sees one tick that is further on. The ticks that do run
 * in a sleep use the {@code SleepStrategy}, which bypasses the systems that have nothing to do.
 *
 * <p>{@code ReadAhead} brings what a tick is about to touch into the processor's cache. It changes nothing but speed.
 */
@NullMarked
package dev.offstage.core.internal.tick;

import org.jspecify.annotations.NullMarked;
