package dev.offstage.history.save;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a load could not carry over as it was. Immutable. */
public final class LoadReport {
    private final int savedVersion;
    private final List<String> notes;

    private final Map<Path, String> skipped;

    LoadReport(int savedVersion, Collection<String> notes, Map<Path, String> skipped) {
        this.savedVersion = savedVersion;
        this.skipped = Collections.unmodifiableMap(new LinkedHashMap<>(skipped));
        List<String> all = new ArrayList<>(skipped.values());
        all.addAll(notes);
        this.notes = List.copyOf(all);
    }

    /**
     * The newer {@link Autosaves} that were passed over, newest first, each with a sentence that says why. The folder stands
     * for an autosave that could not be written. These sentences are also the first {@link #notes}.
     */
    public Map<Path, String> skipped() {
        return skipped;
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
