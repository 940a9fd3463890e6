package dev.offstage.fidelity.motion;

/** What a step met. Anything but {@link #NONE} ends the leg. */
public enum Outcome {
    /** Nothing. */
    NONE,
    /** The body entered a slot: a sensor or a portal. */
    TOUCHED,
    /** The body's centre is beyond the room's edge. */
    EXITED,
    /** The body was destroyed. */
    DESTROYED
}
