/** Help for the processor's cache. Not API. */
@NullMarked
package dev.offstage.core.internal.cache;

import org.jspecify.annotations.NullMarked;
