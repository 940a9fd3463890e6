package dev.offstage.fidelity.ballistics;

/** One thing in a layout. Fields that its kind does not use are 0. */
record Obstacle(Kind kind, Shape shape, int slot, double restitution, double ax, double ay, int period, int on) {

    /** In order of precedence when two are met at the same instant. */
    enum Kind {
        SENSOR,
        WALL,
        MIRROR,
        FIELD
    }
}
