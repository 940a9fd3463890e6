/** The machinery behind save. Not API. */
@NullMarked
package dev.offstage.history.save.internal;

import org.jspecify.annotations.NullMarked;
