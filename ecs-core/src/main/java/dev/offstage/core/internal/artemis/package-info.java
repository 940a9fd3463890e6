/** Everything that reaches past Artemis's public API. Not API. */
@NullMarked
package dev.offstage.core.internal.artemis;

import org.jspecify.annotations.NullMarked;
