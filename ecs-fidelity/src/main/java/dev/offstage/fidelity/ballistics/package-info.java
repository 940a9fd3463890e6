/**
 * The built-in motion: circles under gravity among walls, mirrors, force fields and sensors.
 *
 * <p>Give {@link dev.offstage.fidelity.ballistics.Ballistics} to the plugin, and each room a {@link
 * dev.offstage.fidelity.ballistics.Layout} built from {@link dev.offstage.fidelity.ballistics.Shape}s. Layouts and
 * shapes are immutable values, so an edit makes a new layout, and rooms with equal ones share what is remembered of
 * their flights.
 */
@NullMarked
package dev.offstage.fidelity.ballistics;

import org.jspecify.annotations.NullMarked;
