package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.script.Detail;
import picocli.CommandLine.Option;

/** The options that {@code run} and {@code replay} share. */
final class RunOptions {
    @Option(
            names = "--fidelity",
            paramLabel = "auto|real|physics|abstract",
            description =
                    "auto, the default, makes only the focused room real; the others hold every room at that level.")
    Detail detail = Detail.AUTO;

    @Option(names = "--json", description = "Print JSON.")
    boolean json;
}
