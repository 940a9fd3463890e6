/** A factory as it was drawn: immutable values that come from Tiled files, a generator or a test. Units are pixels with y down, ticks, and degrees clockwise from the right. */
@NullMarked
package dev.offstage.kinematic.plan;

import org.jspecify.annotations.NullMarked;
