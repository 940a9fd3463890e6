package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.OutputFile;
import dev.offstage.kinematic.input.TextFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** Remembers what {@code generate} wrote into a folder, as a line for each file with its name and a hash of it. */
final class GeneratedFiles {
    private final Path list;
    private final Set<String> lines = new TreeSet<>();

    GeneratedFiles(Path folder) {
        list = folder.resolve(".generated");
        if (Files.isRegularFile(list)) {
            TextFile.read(list).lines().forEach(lines::add);
        }
    }

    /** Refuses a file that holds somebody's work. */
    void requireReplaceable(Path file) {
        if (Files.exists(file) && !lines.contains(lineOf(file))) {
            throw new BadInputException(file
                    + ": was edited, or is not a generated file; choose another folder, or replace it with --force");
        }
    }

    void add(List<Path> files) {
        files.forEach(file -> lines.add(lineOf(file)));
        OutputFile.write(list, out -> out.write((String.join("\n", lines) + "\n").getBytes(StandardCharsets.UTF_8)));
    }

    private static String lineOf(Path file) {
        return file.getFileName() + " " + UUID.nameUUIDFromBytes(TextFile.bytes(file));
    }
}
