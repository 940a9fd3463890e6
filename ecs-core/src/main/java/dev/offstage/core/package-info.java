/**
 * The tick, stable ids, alarms, gauges, dice and the state model.
 *
 * <p>{@link dev.offstage.core.Core} gives a world its {@link dev.offstage.core.Simulation}, through which the rest is
 * reached. One {@code world.process()} is one tick. The world's <em>logical</em> state is its components, alarms,
 * gauges and ids, and whatever the {@link dev.offstage.core.StateModel} tracks; that is what is hashed, recorded and
 * saved. Everything else is <em>derived</em>, and is mended or rebuilt after a restore by a {@link
 * dev.offstage.core.RestoreListener}.
 */
@NullMarked
package dev.offstage.core;

import org.jspecify.annotations.NullMarked;
