/** Generators of scripts for jqwik, which is an optional dependency: add it to your tests yourself. */
@NullMarked
package dev.offstage.fidelity.equivalence.jqwik;

import org.jspecify.annotations.NullMarked;
