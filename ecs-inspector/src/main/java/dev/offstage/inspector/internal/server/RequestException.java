package dev.offstage.inspector.internal.server;

/** A request that gets an error for its answer. The message names the cause and a fix. */
public final class RequestException extends RuntimeException {
    public static final int MALFORMED = 400;
    public static final int FORBIDDEN = 403;
    public static final int NOT_FOUND = 404;
    public static final int WRONG_METHOD = 405;
    public static final int NOT_KEPT = 410;
    public static final int BODY_TOO_LARGE = 413;
    public static final int ADDRESS_TOO_LONG = 414;
    public static final int REFUSED = 422;
    public static final int TOO_MANY = 429;
    public static final int FAILED = 500;
    public static final int UNAVAILABLE = 503;

    private static final long serialVersionUID = 1;

    private final int status;

    public RequestException(int status, String message) {
        super(message);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
