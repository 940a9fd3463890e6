/**
 * Quantities with a rate. Not API.
 *
 * <p>A {@code GaugeTable} holds one gauge's logical rows: a base, its tick, a rate, and the lowest and highest that the
 * value was at the row's last reading and at the writes since. Between writes a value moves one way, so those two tell
 * which {@code Thresholds} it has passed. When a row next passes one follows from the row, so the queue in {@code Gauges}
 * is derived, and a save can be loaded by a game with other thresholds.
 */
@NullMarked
package dev.offstage.core.internal.gauge;

import org.jspecify.annotations.NullMarked;
