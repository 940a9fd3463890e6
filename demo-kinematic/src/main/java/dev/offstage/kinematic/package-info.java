/** A factory of machines that fling resources from room to room. */
@NullMarked
package dev.offstage.kinematic;

import org.jspecify.annotations.NullMarked;
