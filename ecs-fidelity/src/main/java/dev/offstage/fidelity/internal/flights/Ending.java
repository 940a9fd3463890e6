package dev.offstage.fidelity.internal.flights;

/** What the end of a leg means to the game. All but the last are the API's kinds of arrival. */
public enum Ending {
    SENSOR,
    PORTAL,
    CROSSED,
    RESTED,
    DESTROYED,
    LOST,
    EXPIRED,
    /** The leg merely reached the horizon, or a slot that leads nowhere. */
    NOTHING;

    public boolean endsFlight() {
        return this == DESTROYED || this == LOST || this == EXPIRED;
    }
}
