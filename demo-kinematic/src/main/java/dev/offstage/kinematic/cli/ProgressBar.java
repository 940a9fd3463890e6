package dev.offstage.kinematic.cli;

import java.io.Console;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/**
 * A bar that appears on a terminal once a job has taken a second, and is wiped when the job ends. Elsewhere, as in a log,
 * it can print a line now and then. Thread-safe.
 */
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
    private @Nullable Timer lines;

    ProgressBar(PrintWriter terminal, long total, String unit) {
        this.terminal = terminal;
        this.visible = onTerminal();
        this.total = total;
        this.unit = unit;
    }

    void advance() {
        advance(1);
    }

    synchronized void advance(long steps) {
        done = Math.min(total, done + steps);
        if (visible && done > 0 && System.nanoTime() - nextDraw >= 0) {
            long now = System.nanoTime();
            nextDraw = now + REDRAW_NANOS;
            int full = (int) (WIDTH * done / total);
            draw("[" + "#".repeat(full) + "-".repeat(WIDTH - full) + "] " + status(now));
        }
    }

    /** Without a terminal, prints a line at this interval, also while no step is done. */
    synchronized ProgressBar orLinesEvery(Duration interval) {
        if (!visible) {
            lines = new Timer("progress", true);
            TimerTask line = new TimerTask() {
                @Override
                public void run() {
                    printLine();
                }
            };
            lines.schedule(line, interval.toMillis(), interval.toMillis());
        }
        return this;
    }

    private synchronized void printLine() {
        if (lines != null) {
            terminal.println(status(System.nanoTime()));
            terminal.flush();
        }
    }

    private String status(long now) {
        String count = String.format(Locale.ROOT, "%,d of %,d %s", done, total, unit);
        return done == 0
                ? count
                : String.format(Locale.ROOT, "%s, %.0f s left", count, (now - start) / 1e9 * (total - done) / done);
    }

    @Override
    public synchronized void close() {
        if (lines != null) {
            lines.cancel();
            lines = null;
        }
        if (drawn > 0) {
            draw("");
        }
    }

    private void draw(String line) {
        terminal.print(line + " ".repeat(Math.max(0, drawn - line.length())) + "\r");
        terminal.flush();
        drawn = line.length();
    }

    @SuppressWarnings("SystemConsoleNull")
    private static boolean onTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true; // Only since then is there a console without a terminal.
        }
    }
}
