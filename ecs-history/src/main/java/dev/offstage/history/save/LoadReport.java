package dev.offstage.history.save;

import java.util.Collection;
import java.util.List;

/** What a load could not carry over as it was. Immutable. */
public final class LoadReport {
    private final int savedVersion;
    private final List<String> notes;

    LoadReport(int savedVersion, Collection<String> notes) {
        this.savedVersion = savedVersion;
        this.notes = List.copyOf(notes);
    }

    /** The version of the game that wrote the file. */
    public int savedVersion() {
        return savedVersion;
    }

    /** A sentence for each type or field that was dropped, left at its default or never saved. Empty if none was. */
    public List<String> notes() {
        return notes;
    }

    @Override
    public String toString() {
        return notes.isEmpty() ? "Everything was loaded." : String.join("\n", notes);
    }
}
