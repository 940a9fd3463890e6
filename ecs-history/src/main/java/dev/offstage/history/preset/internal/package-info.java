/**
 * What is behind the presets for libGDX. Not API.
 *
 * <p>{@code Box2dBodies} captures each body that a component holds, with its fixtures. {@code Box2dLinks} keeps what lies
 * between bodies or around them: joints, waiting forces, and the fields that hold a joint or a fixture. {@code DefaultPresets}
 * is the only class here that may be loaded without libGDX.
 */
@NullMarked
package dev.offstage.history.preset.internal;

import org.jspecify.annotations.NullMarked;
