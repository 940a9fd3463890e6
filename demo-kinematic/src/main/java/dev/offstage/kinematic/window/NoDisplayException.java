package dev.offstage.kinematic.window;

/** No window could be opened. The message says why. */
public final class NoDisplayException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NoDisplayException(String reason) {
        super(reason);
    }
}
