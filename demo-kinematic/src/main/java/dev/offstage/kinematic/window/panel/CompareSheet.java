package dev.offstage.kinematic.window.panel;

import dev.offstage.OffstageException;
import dev.offstage.kinematic.factory.Proof;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Session;
import java.util.Locale;
import java.util.Optional;

/** The last ten seconds, run again with every room real: both digests, and both costs. */
public record CompareSheet(Proof done) implements Sheet {
    private static final int TICKS = 600;
    private static final double ROW = 30;

    /** Makes the comparison, or tells the player why it cannot. */
    public static Optional<Sheet> of(Session session) {
        try {
            return Optional.of(new CompareSheet(session.compare(TICKS)));
        } catch (BadInputException | OffstageException e) {
            session.notices().complain("Nothing was compared: " + e.getMessage());
            return Optional.empty();
        }
    }

    @Override
    public void draw(Widgets ui, Box window, Runnable close) {
        Box inside = ui.sheet(window, 720, 330, "Is it really the same?", "Close", close);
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
        canvas.text(Wording.stepsSaved(done), inside.right() - 130, y, verdict.right());
        canvas.text(Wording.speedUp(done), inside.right(), y, verdict.right());
        String moral = same
                ? "Every resource, every stock and every timer came out the same, bit for bit, whether or not its room had physics."
                : "This is a fault in Offstage or in Kinematic. A replay (F6) lets somebody else repeat it.";
        ui.paragraph(moral, new Box(inside.x(), y + ROW, inside.width(), 2 * ROW), Style.BODY);
    }

    private static void figures(Canvas canvas, Box inside, double y, Proof.Run run, double ticks) {
        Style style = Style.BODY.sized(15);
        canvas.text(Wording.digest(run.digest()), inside.x() + 190, y, style);
        canvas.text(Wording.count(run.steps() / ticks), inside.right() - 130, y, style.right());
        canvas.text(Wording.millis(run.medianNanos() / 1e6), inside.right(), y, style.right());
    }
}
