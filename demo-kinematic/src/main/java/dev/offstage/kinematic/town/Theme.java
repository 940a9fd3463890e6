package dev.offstage.kinematic.town;

/** What a room is known for: its gravity, and the stunt that its own goods perform. {@link Town} adds its showpiece. */
enum Theme {
    PINS(600, Stunts.Kind.RICOCHET),
    MIRRORS(0, Stunts.Kind.RICOCHET),
    WINDS(600, Stunts.Kind.FAN),
    PORTALS(600, Stunts.Kind.PORTAL),
    GATES(600, Stunts.Kind.RICOCHET),
    TRAMPOLINES(600, Stunts.Kind.TRAMPOLINES),
    GARDEN(300, Stunts.Kind.LOB);

    final double gravity;
    final Stunts.Kind stunt;

    Theme(double gravity, Stunts.Kind stunt) {
        this.gravity = gravity;
        this.stunt = stunt;
    }
}
