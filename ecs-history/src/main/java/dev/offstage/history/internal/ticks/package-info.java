/** Which ticks a timeline keeps, and what is kept beside them. Not API. */
@NullMarked
package dev.offstage.history.internal.ticks;

import org.jspecify.annotations.NullMarked;
