/**
 * Logical state as tables, with a row per entity. Not API.
 *
 * <p>The {@code Model} has a {@code Table} for each component type, each piece of tracked state and each kind of number
 * that the library keeps by entity. A table reads the world into {@code Rows} and writes it back from them. A row is bits,
 * references and graphs, none of which the game can change, so two rows are the same state if all three are identical.
 *
 * <p>For objects, a {@code Schema} gives each primitive field a {@code Column} of bits, and each other field a {@code Slot},
 * which holds it by reference, flattens it into more columns, or has it copied into a graph. Reading a row over its
 * previous content keeps whatever did not change. That is what lets a comparison by identity stand for one by value.
 *
 * <p>Each table with rows by entity has change marks. Those of a component type always tell of components that come and go,
 * through {@code ComponentMarks}. They also tell of writes if the game marks those, or of accesses if it has asked for that.
 */
@NullMarked
package dev.offstage.core.internal.table;

import org.jspecify.annotations.NullMarked;
