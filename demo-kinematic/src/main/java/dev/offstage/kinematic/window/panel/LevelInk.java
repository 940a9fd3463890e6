package dev.offstage.kinematic.window.panel;

import dev.offstage.fidelity.Level;
import dev.offstage.kinematic.window.draw.Ink;
import java.util.List;
import java.util.Locale;

/** How the levels of fidelity are shown, the same in every panel. */
final class LevelInk {
    static final List<Level> HIGHEST_FIRST = List.of(Level.REAL, Level.PHYSICS, Level.ABSTRACT);

    private LevelInk() {}

    static int of(Level level) {
        return switch (level) {
            case REAL -> Ink.LIVE;
            case PHYSICS -> Ink.ACCENT;
            case ABSTRACT -> 0x8a93b8;
        };
    }

    static String name(Level level) {
        return level.name().toLowerCase(Locale.ROOT);
    }
}
