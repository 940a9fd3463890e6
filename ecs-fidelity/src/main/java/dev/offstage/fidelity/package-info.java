/** Rooms that run without physics or rendering, with the same outcome. */
@NullMarked
package dev.offstage.fidelity;

import org.jspecify.annotations.NullMarked;
