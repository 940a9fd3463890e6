/** Object graphs: copying, comparing, restoring and hashing whatever a field refers to. Not API. */
@NullMarked
package dev.offstage.core.internal.engine.value;

import org.jspecify.annotations.NullMarked;
