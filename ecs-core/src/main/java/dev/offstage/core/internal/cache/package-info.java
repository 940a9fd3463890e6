/** Brings what a tick is about to touch into the processor's cache. It changes nothing but speed. Not API. */
@NullMarked
package dev.offstage.core.internal.cache;

import org.jspecify.annotations.NullMarked;
