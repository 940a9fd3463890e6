/** Checks that a game gives the same result at every level. It needs no test framework. */
@NullMarked
package dev.offstage.fidelity.equivalence;

import org.jspecify.annotations.NullMarked;
