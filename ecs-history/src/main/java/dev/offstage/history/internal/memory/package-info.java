/**
 * How much heap a timeline may hold. Not API.
 *
 * <p>The {@code Budget} adds up what its stores say that they hold, and runs the remedies that it is given until they fit.
 * No store knows the budget: one that has to size itself is told a number of bytes.
 */
@NullMarked
package dev.offstage.history.internal.memory;

import org.jspecify.annotations.NullMarked;
