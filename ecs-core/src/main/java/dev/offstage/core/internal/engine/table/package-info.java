/** Logical state as tables: a row per entity, of primitive bits and frozen references. Not API. */
@NullMarked
package dev.offstage.core.internal.engine.table;

import org.jspecify.annotations.NullMarked;
