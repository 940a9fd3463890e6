package dev.offstage.kinematic.cli;

import java.io.PrintWriter;
import java.util.Locale;

/** A bar that appears on a terminal once a job has taken a second, and is wiped when the job ends. Thread-safe. */
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;
    private static final long REDRAW_NANOS = 100_000_000;
    private static final long PATIENCE_NANOS = 1_000_000_000;

    private final PrintWriter terminal;
    private final boolean visible;
    private final long total;
    private final String unit;
    private final long start = System.nanoTime();
    private long nextDraw = start + PATIENCE_NANOS;
    private long done;
    private int drawn;

    ProgressBar(PrintWriter terminal, long total, String unit) {
        this.terminal = terminal;
        this.visible = onTerminal();
        this.total = total;
        this.unit = unit;
    }

    synchronized void advance() {
        done++;
        if (visible && System.nanoTime() - nextDraw >= 0) {
            long now = System.nanoTime();
            nextDraw = now + REDRAW_NANOS;
            int full = (int) (WIDTH * done / total);
            double secondsLeft = (now - start) / 1e9 * (total - done) / done;
            draw(String.format(
                    Locale.ROOT,
                    "[%s%s] %,d of %,d %s, %.0f s left",
                    "#".repeat(full),
                    "-".repeat(WIDTH - full),
                    done,
                    total,
                    unit,
                    secondsLeft));
        }
    }

    @Override
    public synchronized void close() {
        if (drawn > 0) {
            draw("");
        }
    }

    private void draw(String line) {
        terminal.print(line + " ".repeat(Math.max(0, drawn - line.length())) + "\r");
        terminal.flush();
        drawn = line.length();
    }

    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console without a terminal.
    private static boolean onTerminal() {
        return System.console() != null;
    }
}
