/**
 * Numbers, texts and names as bytes, in sequence or in columns. It knows nothing of worlds. Not API.
 *
 * <p>A {@code Decoder} reads what an {@code Encoder} wrote, and reports anything else as damage.
 */
@NullMarked
package dev.offstage.core.internal.save.bytes;

import org.jspecify.annotations.NullMarked;
