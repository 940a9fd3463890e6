/**
 * Ready-made descriptions of the state that common libraries hold.
 *
 * <p>Each is a function for {@link dev.offstage.core.Core.Builder#state}, and does nothing that a game could not do
 * through the {@link dev.offstage.core.StateModel} itself. Offstage does not bring those libraries along: a preset
 * needs its library only when it is used.
 */
@NullMarked
package dev.offstage.history.preset;

import org.jspecify.annotations.NullMarked;
