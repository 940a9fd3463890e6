/** The memo of legs and the table of layouts. Not API: anything here may change. */
@NullMarked
package dev.offstage.fidelity.internal.memo;

import org.jspecify.annotations.NullMarked;
