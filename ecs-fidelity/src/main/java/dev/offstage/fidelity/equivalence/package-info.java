/**
 * Checks that a game gives the same result at every level. It needs no test framework.
 *
 * <p>{@link dev.offstage.fidelity.equivalence.Equivalence} plays a script of {@link
 * dev.offstage.fidelity.equivalence.Action}s in a world whose rooms are all real, and again in one that switches
 * levels, and compares their digests. Where they differ, it plays the script again to find the field, and to tell a
 * fault of the levels from a game that differs from itself. That report is a {@link
 * dev.offstage.fidelity.equivalence.Divergence}.
 */
@NullMarked
package dev.offstage.fidelity.equivalence;

import org.jspecify.annotations.NullMarked;
