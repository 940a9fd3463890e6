/** Who owns which entity id. Not API. */
@NullMarked
package dev.offstage.core.internal.ids;

import org.jspecify.annotations.NullMarked;
