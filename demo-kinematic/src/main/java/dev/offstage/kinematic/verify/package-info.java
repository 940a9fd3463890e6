/** Plays a factory at random, and checks that its outcome does not depend on which rooms are real. */
@NullMarked
package dev.offstage.kinematic.verify;

import org.jspecify.annotations.NullMarked;
