package dev.offstage.benchmarks.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The {@code report} command. */
@Command(
        name = "report",
        description = "Measures Offstage beside the alternatives, and prints each figure with its target.")
public final class Report implements Callable<Integer> {
    /** The parts of the report, each of which can run alone. */
    enum Group {
        FACTORY,
        HISTORY,
        REPLAY,
        COLONY;

        List<Row> measure(boolean quick, Yardsticks yardsticks) throws RunnerException {
            return switch (this) {
                case FACTORY -> FactoryGroup.measure(quick, yardsticks);
                case HISTORY -> HistoryGroup.measure(quick);
                case REPLAY -> ReplayGroup.measure(quick, yardsticks);
                case COLONY -> ColonyGroup.measure(quick);
            };
        }

        /** As it is typed. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--only", paramLabel = "GROUP", description = "Measures one group: ${COMPLETION-CANDIDATES}.")
    private @Nullable Group only;

    @Option(names = "--quick", description = "One short fork of each benchmark: under four minutes a group.")
    private boolean quick;

    @Option(names = "--json", description = "Prints a list of name, measured, error, target and met.")
    private boolean json;

    @Option(names = "--chart", paramLabel = "SVG", description = "Also draws the figures against their targets.")
    private @Nullable Path chart;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Prints this.")
    boolean help;

    @Override
    public Integer call() throws RunnerException {
        List<Row> rows = new ArrayList<>();
        Yardsticks yardsticks = new Yardsticks(quick);
        for (Group group : only == null ? List.of(Group.values()) : List.of(only)) {
            rows.addAll(group.measure(quick, yardsticks));
        }
        System.out.println(json ? json(rows) : table(rows));
        if (chart != null) {
            try {
                Files.writeString(chart, Chart.draw(rows));
            } catch (IOException e) {
                System.err.println(
                        "Cannot write the chart to " + chart + " (" + e + "). Name a file in a folder that exists.");
                return 2;
            }
        }
        return 0;
    }

    static String json(List<Row> rows) {
        ArrayNode list = new ObjectMapper().createArrayNode();
        for (Row row : rows) {
            list.addObject()
                    .put("name", row.name())
                    .put("measured", row.measured().value())
                    .put("error", row.measured().error())
                    .put("target", row.target())
                    .put("met", row.met());
        }
        return list.toPrettyString();
    }

    /** In Markdown, which reads well enough on a terminal. */
    static String table(List<Row> rows) {
        int width = rows.stream().mapToInt(row -> row.name().length()).max().orElse(1);
        String format = "| %-" + width + "s | %8s | %8s | %8s | %-6s | %-24s |";
        List<String> lines = new ArrayList<>();
        lines.add(String.format(Locale.ROOT, format, "Measure", "Measured", "Error", "Target", "Met", "Ours / theirs"));
        lines.add(lines.get(0).replaceAll("[^|]", "-"));
        for (Row row : rows) {
            BigDecimal error = new BigDecimal(row.measured().error()).round(new MathContext(1));
            lines.add(String.format(
                    Locale.ROOT,
                    format,
                    row.name(),
                    Row.number(row.measured().value()),
                    error.signum() == 0 ? "" : error.toPlainString(),
                    row.targetText(),
                    row.met() ? "yes" : "MISSED",
                    row.basis()));
        }
        return String.join(System.lineSeparator(), lines);
    }
}
