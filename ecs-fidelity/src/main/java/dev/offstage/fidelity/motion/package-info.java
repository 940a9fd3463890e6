/** What a game implements to say how things move: one pure step function. */
@NullMarked
package dev.offstage.fidelity.motion;

import org.jspecify.annotations.NullMarked;
