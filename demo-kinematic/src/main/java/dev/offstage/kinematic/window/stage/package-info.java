/** The room in focus: how it is drawn, and how the mouse edits it. */
@NullMarked
package dev.offstage.kinematic.window.stage;

import org.jspecify.annotations.NullMarked;
