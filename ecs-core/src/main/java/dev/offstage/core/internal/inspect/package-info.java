/**
 * Logical state for people to read. Not API.
 *
 * <p>A {@code StateView} is the rows of one moment, which the live world or history supplies. A {@code Part} spells out one
 * side of an entity from those rows alone, so the dead and the past read as the living do. Most parts are one table. A
 * gauge's value and an entity's place are worked out from the anchors that are recorded for them.
 */
@NullMarked
package dev.offstage.core.internal.inspect;

import org.jspecify.annotations.NullMarked;
