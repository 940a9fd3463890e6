/** Smooth shapes, text and buttons, drawn afresh each frame. Nothing here knows the game. */
@NullMarked
package dev.offstage.kinematic.window.draw;

import org.jspecify.annotations.NullMarked;
