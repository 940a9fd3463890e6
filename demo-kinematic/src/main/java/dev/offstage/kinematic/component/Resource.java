package dev.offstage.kinematic.component;

/** Something in the air. It needs no component: it is a light flight, whose cargo is the {@link Tally#kind} of it. */
public final class Resource {
    public static final double RADIUS = 4;
    public static final int LIFETIME_TICKS = 20 * 60;

    private Resource() {}
}
