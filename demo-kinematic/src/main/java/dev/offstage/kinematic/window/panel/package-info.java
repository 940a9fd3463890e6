/** What surrounds the stage: the map, the timeline, figures, the selection and help. */
@NullMarked
package dev.offstage.kinematic.window.panel;

import org.jspecify.annotations.NullMarked;
