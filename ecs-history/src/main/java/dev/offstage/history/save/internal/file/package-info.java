/**
 * Saves on disk. It knows nothing of worlds. Not API.
 *
 * <p>A {@code SaveContent} is a {@code Header} and a compressed body, in an {@code Envelope} with a checksum. A {@code
 * FileDraft} puts it on disk, in the order that the {@code WriteQueue} keeps.
 */
@NullMarked
package dev.offstage.history.save.internal.file;

import org.jspecify.annotations.NullMarked;
