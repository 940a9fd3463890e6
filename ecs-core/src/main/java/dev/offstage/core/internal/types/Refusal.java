package dev.offstage.core.internal.types;

import dev.offstage.OffstageException;
import org.jspecify.annotations.Nullable;

/** A value that cannot be handled. It gathers its path on the way out of the graph. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int LONGEST_PATH = 120;

    private final String reason;
    private String path = "";
    private boolean settled;
    private boolean lacksKey;
    private transient @Nullable Object culprit;
    private transient @Nullable Member holder;
    private @Nullable Throwable thrown;

    /** The reason completes a sentence that begins with the path, and names the fix. */
    public Refusal(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    /** For a refusal that comes of an exception in the game's code. */
    public Refusal causedBy(Throwable thrown) {
        this.thrown = thrown;
        return this;
    }

    /** Puts a step before the path. */
    public Refusal under(String step) {
        path = step + (path.length() > LONGEST_PATH ? path.substring(0, LONGEST_PATH - 3) + "..." : path);
        return this;
    }

    /** Completes a sentence about the field that the path starts in. */
    public String detail() {
        return path.isEmpty() ? reason : "at " + path + " " + reason;
    }

    /** Says that it has been dealt with on its way out, so that those further out need not. */
    public void settle() {
        settled = true;
    }

    public boolean isSettled() {
        return settled;
    }

    /** Says that the value is an asset or a callback that lacks a key, rather than data that cannot be written. */
    public Refusal forLackOfKey() {
        lacksKey = true;
        return this;
    }

    public boolean lacksKey() {
        return lacksKey;
    }

    /** Says which object was refused, and which field holds it, unless that has been said further in. */
    public Refusal about(Object refused, @Nullable Member holder) {
        if (culprit == null) {
            culprit = refused;
            this.holder = holder;
        }
        return this;
    }

    /** Null where it is the very value that the path starts in. */
    public @Nullable Object culprit() {
        return culprit;
    }

    /** Null for an element of a container. */
    public @Nullable Member holder() {
        return holder;
    }

    public OffstageException at(String root) {
        String message = root + path + " " + reason + ".";
        return thrown == null ? new OffstageException(message) : new OffstageException(message, thrown);
    }
}
