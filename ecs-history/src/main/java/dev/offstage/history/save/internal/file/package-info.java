/**
 * Bytes, and the disk. It knows nothing of worlds. Not API.
 *
 * <p>{@code Encoder} and {@code Decoder} write and read numbers and texts. A {@code SaveContent} is a {@code Header} and a
 * compressed body, in an {@code Envelope} with a checksum. A {@code FileDraft} puts it on disk, in the order that the {@code
 * WriteQueue} keeps.
 */
@NullMarked
package dev.offstage.history.save.internal.file;

import org.jspecify.annotations.NullMarked;
