/**
 * A web page that shows a game's past, and says why. Start with {@link dev.offstage.inspector.Inspector}.
 */
@NullMarked
package dev.offstage.inspector;

import org.jspecify.annotations.NullMarked;
