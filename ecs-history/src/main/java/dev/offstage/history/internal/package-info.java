/** The machinery behind the history API. Not API. */
@NullMarked
package dev.offstage.history.internal;

import org.jspecify.annotations.NullMarked;
