/** A copy of the world's state, how to find where the world differs from it, and how to make the world agree. Not API. */
@NullMarked
package dev.offstage.core.internal.engine;

import org.jspecify.annotations.NullMarked;
