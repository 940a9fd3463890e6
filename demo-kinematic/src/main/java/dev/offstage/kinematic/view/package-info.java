/** Derived components, which come and go with a room's level of fidelity. They hold what a renderer needs, and game logic never reads them. */
@NullMarked
package dev.offstage.kinematic.view;

import org.jspecify.annotations.NullMarked;
