/** The log of changes: a page log of strips per page of rows, recent ones quick to play and older ones packed. Not API. */
@NullMarked
package dev.offstage.history.internal.log;

import org.jspecify.annotations.NullMarked;
