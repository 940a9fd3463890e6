package dev.offstage.kinematic.script;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Words;
import java.util.Locale;
import java.util.stream.Stream;

/** How a game chooses its rooms' levels of fidelity. The outcome is the same under each. */
public enum Detail {
    /** The focused room is real and the others are abstract. */
    AUTO,
    REAL,
    PHYSICS,
    ABSTRACT;

    public static Detail parse(String text) {
        return Stream.of(values())
                .filter(detail -> detail.toString().equals(Words.key(text)))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "fidelity must be auto, real, physics or abstract, not " + Words.quote(text)));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
