package dev.offstage.kinematic.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.offstage.fidelity.Counters;
import dev.offstage.fidelity.Level;
import dev.offstage.kinematic.factory.Game;
import java.io.PrintWriter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a run produced, and what that cost. */
record RunReport(Game game, long ticksRun, double seconds) {
    ObjectNode json() {
        Counters counters = game.flights().counters();
        ObjectNode report = JsonNodeFactory.instance.objectNode();
        report.put("tick", game.tick()).put("digest", digest()).put("physicsSteps", counters.steps());
        report.putObject("memo")
                .put("hits", counters.hits())
                .put("misses", counters.misses())
                .put("evictions", counters.evictions());
        ObjectNode levels = report.putObject("levels");
        for (Level level : Level.values()) {
            levels.put(name(level), counters.rooms(level));
        }
        ObjectNode resources = report.putObject("resources");
        game.counts()
                .forEach((name, counts) -> resources
                        .putObject(name)
                        .put("produced", counts.produced())
                        .put("consumed", counts.consumed())
                        .put("lost", counts.lost())
                        .put("flying", counts.flying())
                        .put("stored", counts.stored()));
        return report;
    }

    void print(PrintWriter out) {
        Table table = new Table("resource", "produced", "consumed", "lost", "flying", "stored");
        game.counts()
                .forEach((name, c) -> table.add(name, c.produced(), c.consumed(), c.lost(), c.flying(), c.stored()));
        table.print(out);

        Counters counters = game.flights().counters();
        long lookUps = counters.hits() + counters.misses();
        out.println();
        line(out, "tick", "%,d (%d:%02d of game time)", game.tick(), game.tick() / 3600, game.tick() / 60 % 60);
        line(
                out,
                "rooms",
                "%s",
                Stream.of(Level.REAL, Level.PHYSICS, Level.ABSTRACT)
                        .map(level -> Table.grouped(counters.rooms(level)) + " " + name(level))
                        .collect(Collectors.joining(", ")));
        line(out, "physics", "%s", Table.count(counters.steps(), "step"));
        if (lookUps == 0) {
            line(out, "memo", "not used");
        } else {
            line(out, "memo", "%.1f%% hits in %s", 100.0 * counters.hits() / lookUps, Table.count(lookUps, "look-up"));
        }
        line(out, "time", "%.2f s, %.3f ms a tick", seconds, 1000 * seconds / Math.max(1, ticksRun));
        line(out, "digest", "%s", digest());
    }

    private String digest() {
        return HexFormat.of().toHexDigits(game.digest());
    }

    private static String name(Level level) {
        return level.name().toLowerCase(Locale.ROOT);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void line(PrintWriter out, String label, String format, Object... values) {
        out.println(String.format(Locale.ROOT, "%-9s", label) + String.format(Locale.ROOT, format, values));
    }
}
