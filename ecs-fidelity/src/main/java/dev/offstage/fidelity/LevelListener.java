package dev.offstage.fidelity;

/** Hears of a room's new level, between ticks, once its facets are in place. It must not change logical state. */
@FunctionalInterface
public interface LevelListener {
    /** A new room counts as having been {@link Level#ABSTRACT}. */
    void levelChanged(int room, Level from, Level to);
}
