package dev.offstage.kinematic.script;

import dev.offstage.kinematic.input.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Jazzer target: any text is refused as bad input, or gives commands that print as a script with the same ones. */
public final class ScriptFuzzer {
    private ScriptFuzzer() {}

    /** Writes first inputs into a folder. */
    public static void main(String[] arguments) throws IOException {
        Files.writeString(Path.of(arguments[0], "tour"), """
        run 600 # warm up
        aim quarry:crusher -50 640.5
        recipe "mine:drill 2" 2 ore -> 1 bar
        place foundry mirror 100 200 160 260
        remove foundry:-1
        rewind 400
        focus updraft
        save "a b.sav"
        """);
    }

    public static void fuzzerTestOneInput(byte[] bytes) {
        Script script;
        try {
            script = Script.parse("fuzzed", new String(bytes, StandardCharsets.UTF_8));
        } catch (BadInputException refused) {
            return;
        }
        if (!Script.parse("printed", script.toString()).commands().equals(script.commands())) {
            throw new AssertionError("These commands print as others: " + script.commands());
        }
    }
}
