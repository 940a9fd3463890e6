/** Makes working factories of any size. */
@NullMarked
package dev.offstage.kinematic.generate;

import org.jspecify.annotations.NullMarked;
