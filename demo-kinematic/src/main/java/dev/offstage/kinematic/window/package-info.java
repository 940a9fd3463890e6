/** The window: it opens the display, lays out the stage and the panels, and routes keys and the mouse. */
@NullMarked
package dev.offstage.kinematic.window;

import org.jspecify.annotations.NullMarked;
