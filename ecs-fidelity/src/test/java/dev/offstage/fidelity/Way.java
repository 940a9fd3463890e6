package dev.offstage.fidelity;

/** The ways to put something in flight. Every rule holds for each. */
enum Way {
    ORDINARY,
    ORDINARY_FROM_A_LAUNCHER,
    LIGHT,
    LIGHT_FROM_A_LAUNCHER
}
