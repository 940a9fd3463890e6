package dev.offstage;

import org.jspecify.annotations.Nullable;

/** Offstage refused something. The message names the culprit and the fix. */
public class OffstageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** A refusal with nothing behind it. */
    public OffstageException(String message) {
        super(message);
    }

    /** A refusal that another failure led to. */
    public OffstageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
