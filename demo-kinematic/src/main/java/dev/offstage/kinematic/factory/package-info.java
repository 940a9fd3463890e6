/** The factory's rules, written once for every level of fidelity. {@link dev.offstage.kinematic.factory.Game} is the way in. */
@NullMarked
package dev.offstage.kinematic.factory;

import org.jspecify.annotations.NullMarked;
