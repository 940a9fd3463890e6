/** How much heap a timeline may hold. Not API. */
@NullMarked
package dev.offstage.history.internal.memory;

import org.jspecify.annotations.NullMarked;
