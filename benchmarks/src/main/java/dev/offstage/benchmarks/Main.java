package dev.offstage.benchmarks;

import dev.offstage.benchmarks.report.Report;
import java.io.IOException;
import java.util.Arrays;
import picocli.CommandLine;

/** {@code report} prints the report. Any other arguments go to JMH. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 0 && arguments[0].equals("report")) {
            System.exit(new CommandLine(new Report()).execute(Arrays.copyOfRange(arguments, 1, arguments.length)));
        }
        org.openjdk.jmh.Main.main(arguments);
    }
}
