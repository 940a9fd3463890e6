package dev.offstage.kinematic.window.panel;

import dev.offstage.OffstageException;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Proof;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The last ten seconds, run again with every room real: both digests, and both costs. One shows one comparison. */
public final class CompareSheet implements Sheet {
    private static final int TICKS = 600;
    private static final double ROW = 30;

    private final long started = System.nanoTime();
    private final CompletableFuture<Proof> proof;

    /** Hands the game to another thread, since the work takes seconds in a large world. */
    public CompareSheet(Game game) {
        proof = CompletableFuture.supplyAsync(() -> game.prove(TICKS), work -> new Thread(work, "compare").start());
    }

    /** Until this is false, nothing else may touch the game. */
    public boolean isRunning() {
        return !proof.isDone();
    }

    /** Waits until the game is free again. */
    public void await() {
        proof.handle((done, failure) -> true).join();
    }

    @Override
    public void draw(Widgets ui, Box window, Runnable close) {
        Box inside = ui.sheet(window, 720, 330, "Is it really the same?", "Close", close);
        if (isRunning()) {
            double seconds = (System.nanoTime() - started) / 1e9;
            ui.paragraph("Running the last ten seconds again, with every room real…", inside, Style.BODY.sized(15));
            ui.canvas().arc(inside.centre().x(), inside.centre().y(), 26, 300 * seconds % 360, 260, 4, Ink.LIVE);
            return;
        }
        try {
            result(ui, inside, proof.join());
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof BadInputException || e.getCause() instanceof OffstageException)) {
                throw e;
            }
            ui.paragraph("Nothing was compared: " + e.getCause().getMessage(), inside, Style.BODY.sized(15));
        }
    }

    private void result(Widgets ui, Box inside, Proof done) {
        Canvas canvas = ui.canvas();
        String method = String.format(
                Locale.ROOT,
                "Ticks %,d to %,d were run twice more, with your edits. Your game is as you left it.",
                done.from(),
                done.to());
        ui.paragraph(method, inside, Style.BODY.in(Ink.MUTED));
        double y = inside.y() + 50;
        String digestHeading = "DIGEST OF TICK " + Wording.count((double) done.to());
        Term.DIGEST.label(ui, digestHeading, inside.x() + 190, y, Style.HEADING);
        Term.STEPS.label(ui, "STEPS A TICK", inside.right() - 130, y, Style.HEADING.right());
        canvas.text("TIME A TICK", inside.right(), y, Style.HEADING.right());
        double ticks = (double) (done.to() - done.from());
        Proof.Run few = done.asPlayed();
        Proof.Run all = done.allReal();
        Term.ABSTRACT.label(ui, "Others abstract", inside.x(), y + ROW, Style.BODY.sized(15));
        figures(canvas, inside, y + ROW, few, ticks);
        Term.REAL.label(ui, "Every room real", inside.x(), y + 2 * ROW, Style.BODY.sized(15));
        figures(canvas, inside, y + 2 * ROW, all, ticks);
        canvas.block(new Box(inside.x(), y + 2.7 * ROW, inside.width(), 1), Ink.EDGE);
        boolean same = done.holds();
        Style verdict = Style.TITLE.in(same ? Ink.LIVE : Ink.ERROR);
        y += 3.5 * ROW;
        canvas.text(same ? "The same" : "Not the same", inside.x() + 190, y, verdict);
        canvas.text(
                Wording.times((double) all.steps(), (double) Math.max(1, few.steps())),
                inside.right() - 130,
                y,
                verdict.right());
        canvas.text(Wording.times((double) all.nanos(), (double) few.nanos()), inside.right(), y, verdict.right());
        String moral = same
                ? "Every resource, every stock and every timer came out the same, bit for bit, whether or not its room had physics."
                : "This is a fault in Offstage or in Kinematic. A replay (F6) lets somebody else repeat it.";
        ui.paragraph(moral, new Box(inside.x(), y + ROW, inside.width(), 2 * ROW), Style.BODY);
    }

    private static void figures(Canvas canvas, Box inside, double y, Proof.Run run, double ticks) {
        Style style = Style.BODY.sized(15);
        canvas.text(Wording.digest(run.digest()), inside.x() + 190, y, style);
        canvas.text(Wording.count(run.steps() / ticks), inside.right() - 130, y, style.right());
        canvas.text(Wording.millis(run.nanos() / ticks / 1e6), inside.right(), y, style.right());
    }
}
