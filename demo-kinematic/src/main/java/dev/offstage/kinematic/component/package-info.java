/** Kinematic's logical components: what is true at every level of fidelity. Each is marked on write, and only the factory's systems write them. */
@NullMarked
package dev.offstage.kinematic.component;

import org.jspecify.annotations.NullMarked;
