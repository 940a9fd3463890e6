/** The machinery behind the core API, shared with the other Offstage modules. Not API. */
@NullMarked
package dev.offstage.core.internal;

import org.jspecify.annotations.NullMarked;
