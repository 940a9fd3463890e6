/**
 * The analysis behind history's {@code Audit}. Not API.
 *
 * <p>{@code StateAudit} is the way in. {@code StaticFields} compares the game's statics after each tick, {@code
 * RecordedValues} reads every recorded field as a record would, and {@code OutsideReads} looks through class files. Each
 * finding is a {@code Note}, with the lines of Java that {@code Configuration} writes for it.
 */
@NullMarked
package dev.offstage.core.internal.audit;

import org.jspecify.annotations.NullMarked;
