package dev.offstage.kinematic.factory;

/** Why a machine does nothing, with a sentence or two for the player. */
public record Standstill(Cause cause, String text) {
    /** From the worst to the mildest. */
    public enum Cause {
        NO_RECIPE,
        /** Its capacity is less than one batch needs. */
        TOO_SMALL,
        /** No machine makes one of its ingredients. */
        NOT_MADE,
        /** No maker's shot would reach it, with doors and fans as they are now. */
        NOT_REACHED,
        /** It is supplied, and only has to wait. */
        WAITING
    }
}
