package dev.offstage.kinematic.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.offstage.history.save.Replay;
import dev.offstage.kinematic.factory.Screening;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Words;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code replay}. */
@CommandLine.Command(
        name = "replay",
        footer = Help.REPLAY,
        description = "Plays a replay without a window or any map, checks it, and reports.")
final class ReplayCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "What --record wrote.")
    private Path file = Path.of("");

    @Option(names = "--to", paramLabel = "TICK", description = "Where to stop. Default: the end.")
    private @Nullable Long to;

    @Mixin
    private RunOptions options = new RunOptions();

    @Override
    public Integer call() {
        Screening screening = new Screening(file, builder -> builder.detail(options.detail));
        screening.notes().forEach(note -> err().println("note: " + file + ": " + Words.printable(note)));
        Replay replay = screening.replay();
        if (to != null && to < replay.header().tick()) {
            throw outOfRange(replay);
        }
        long start = System.nanoTime();
        long ticks = play(screening, to == null ? Long.MAX_VALUE : to);
        RunReport report = new RunReport(screening.game(), ticks, (System.nanoTime() - start) / 1e9);
        String divergence = screening.divergence().orElse(null);
        long reached = screening.game().tick();
        if (divergence == null && to != null && reached != to) {
            throw reached < to
                    ? outOfRange(replay)
                    : new BadInputException(
                            file + ": it has no tick " + to + "; a load leaps over that, to tick " + reached);
        }
        if (options.json) {
            ObjectNode json = report.json();
            json.putObject("replay")
                    .put("verifiedTick", replay.verifiedTick())
                    .put("cut", replay.isCut())
                    .put("divergence", divergence);
            out().println(json.toPrettyString());
        } else {
            report.print(out());
            out().println("checked  as recorded up to tick " + Table.grouped(replay.verifiedTick()));
        }
        if (divergence != null) {
            err().println("kinematic: " + divergence);
        }
        return divergence == null ? Main.DONE : Main.DIVERGED;
    }

    /** Returns how many ticks that took. */
    private long play(Screening screening, long until) {
        long ticks = Math.min(until, screening.replay().lastTick())
                - screening.game().tick();
        try (ProgressBar progress = new ProgressBar(err(), ticks, "ticks")) {
            return screening.playTo(until, progress::advance);
        }
    }

    private BadInputException outOfRange(Replay replay) {
        return new BadInputException(file + ": it has no tick " + to + "; it runs from "
                + replay.header().tick() + " to " + replay.lastTick());
    }
}
