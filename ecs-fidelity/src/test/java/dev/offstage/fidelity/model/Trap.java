package dev.offstage.fidelity.model;

import java.util.EnumSet;
import java.util.Set;

/** Throws once, from one of the game's callbacks. */
final class Trap {
    enum Site {
        SYSTEM,
        PRESENTER,
        AFTER_TICK,
        EDIT,
        ALARM,
        ARRIVAL,
        WALK,
        MEETING,
        INSERTED,
        REMOVED,
        ATTACH,
        RELEASE,
        LEVEL,
        RESTORE,
        REBUILD,
        EVENT
    }

    private Site armed;
    private int calls;
    private boolean error;

    /** A command may have no cause to throw but the world's state, or no peer would agree. */
    boolean inCommand;

    Throwable thrown;

    /** Where it has thrown so far. */
    final Set<Site> sprung = EnumSet.noneOf(Site.class);

    /** It lets so many calls pass first. */
    void arm(Site site, int calls, boolean error) {
        armed = site;
        this.calls = calls;
        this.error = error;
        thrown = null;
    }

    void disarm() {
        armed = null;
    }

    void spring(Site site) {
        if (!inCommand && site == armed && calls-- == 0) {
            disarm();
            sprung.add(site);
            thrown = error ? new Error("trap in " + site) : new IllegalStateException("trap in " + site);
            if (thrown instanceof Error fatal) {
                throw fatal;
            }
            throw (RuntimeException) thrown;
        }
    }

    /** Whether what it has thrown is this, or is behind it. */
    boolean explains(Throwable failure) {
        return failure != null && (failure == thrown || explains(failure.getCause()));
    }
}
