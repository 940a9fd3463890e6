package dev.offstage.history.save;

import dev.offstage.history.save.internal.file.Header;
import java.util.Map;

/** What a save says of itself. {@link Saves#header} reads it without the rest, for a menu of slots. Immutable. */
public final class SaveHeader {
    private final Header header;

    SaveHeader(Header header) {
        this.header = header;
    }

    /** The version of the game that wrote it. It may be a later one than can be loaded. */
    public int version() {
        return header.version();
    }

    /** The simulation's tick, or -1 for a save in format 1, whose header does not say. */
    public long tick() {
        return header.tick();
    }

    /** What the game gave to {@link Capture#with}, in that order. */
    public Map<String, String> values() {
        return header.values();
    }

    /** The name that {@link Saves#builder} was given. */
    public String game() {
        return header.game();
    }

    @Override
    public String toString() {
        return game() + ", version " + version() + ", tick " + tick() + ", " + values();
    }
}
