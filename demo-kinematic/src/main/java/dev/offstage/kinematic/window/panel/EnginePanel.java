package dev.offstage.kinematic.window.panel;

import dev.offstage.history.Timeline;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Proof;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.DigestReader;
import dev.offstage.kinematic.window.play.Meter;
import dev.offstage.kinematic.window.play.Session;
import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalDouble;

/** What a tick costs now, what the abstract rooms saved in the last comparison, and a tab of details for the curious. */
public final class EnginePanel {
    public static final double HEIGHT = 200;

    private static final double ROW = 20;
    private static final Style LABEL = Style.BODY.in(Ink.MUTED);

    private final Session session;
    private final Runnable compare;
    private boolean showsDetails;

    public EnginePanel(Session session, Runnable compare) {
        this.session = session;
        this.compare = compare;
    }

    public void draw(Widgets ui, Box box) {
        Box inside = ui.card(box, "ENGINE");
        Box tab = new Box(inside.right() - 122, box.y() + 8, 54, 23);
        ui.button(tab, "Cost", "", !showsDetails, () -> showsDetails = false);
        ui.button(
                new Box(tab.right() + 4, tab.y(), 66, tab.height()),
                "Details",
                "",
                showsDetails,
                () -> showsDetails = true);
        double y = inside.y() + 12;
        if (showsDetails) {
            figures(ui, inside, y + 4);
            digest(ui, inside, y + 4 + 2 * ROW);
        } else {
            Term.COST.label(ui, "TIME", timeColumn(inside), y, Style.HEADING.right());
            Term.STEPS.label(ui, "STEPS", inside.right(), y, Style.HEADING.right());
            cost(ui, inside, y + ROW);
            speedUp(ui, inside, y + 2 * ROW);
            graph(ui, new Box(inside.x(), y + 2 * ROW + 16, inside.width(), 40));
        }
        allRealSwitch(ui, new Box(inside.x(), inside.bottom() - 30, 170, 32));
        Box button = new Box(inside.x() + 176, inside.bottom() - 30, inside.width() - 176, 32);
        ui.button(button, "Compare 10 s", "C", false, compare);
        ui.explain(
                button,
                "Is it really the same?",
                "Runs the last ten seconds again with every room real, and shows both outcomes and both costs.");
    }

    private void cost(Widgets ui, Box inside, double y) {
        Meter.Cost cost = session.meter().cost();
        double x = inside.x() + Term.COST.label(ui, "A tick now", inside.x(), y, LABEL);
        if (cost != null) {
            Style style = figure(ui, isLive(), x, y);
            ui.canvas().text(Wording.millis(cost.millis()), timeColumn(inside), y, style);
            ui.canvas().text(Wording.count(cost.steps()), inside.right(), y, style);
        }
    }

    private void speedUp(Widgets ui, Box inside, double y) {
        Proof proof = session.comparison();
        Term.SPEED_UP.label(ui, "Speed-up", inside.x(), y, LABEL);
        if (proof == null) {
            ui.canvas()
                    .text(
                            "press C to measure",
                            inside.right(),
                            y,
                            Style.BODY.in(Ink.FAINT).right());
        } else {
            Style style = Style.STRONG.sized(15).in(Ink.LIVE).right();
            ui.canvas().text(Wording.speedUp(proof), timeColumn(inside), y, style);
            ui.canvas().text(Wording.stepsSaved(proof), inside.right(), y, style);
        }
    }

    private void figures(Widgets ui, Box inside, double y) {
        Game game = session.game();
        OptionalDouble hitRate = session.meter().hitRate();
        double x = inside.x() + Term.MEMO.label(ui, "Memo hit rate", inside.x(), y, LABEL);
        ui.canvas()
                .text(
                        hitRate.isEmpty()
                                ? "not asked"
                                : String.format(Locale.ROOT, "%.1f%%", 100 * hitRate.getAsDouble()),
                        inside.right(),
                        y,
                        figure(ui, isLive(), x, y));
        Timeline timeline = game.timeline();
        String kept = Wording.clock((double) (timeline.newest() - timeline.oldest()));
        Term.HISTORY.label(ui, "History", inside.x(), y + ROW, LABEL);
        ui.canvas()
                .text(
                        String.format(Locale.ROOT, "%s in %.0f MB", kept, Math.ceil(timeline.bytes() / 1e6)),
                        inside.x() + 54,
                        y + ROW,
                        Style.BODY);
        String index = session.room() < 0 ? "" : Long.toString(game.rooms().layoutIndex(session.room()));
        double used = ui.canvas().text(index, inside.right(), y + ROW, Style.BODY.right());
        Term.LAYOUT.label(ui, "Layout", inside.right() - used - 8, y + ROW, LABEL.right());
    }

    private void digest(Widgets ui, Box inside, double y) {
        DigestReader.Reading reading = session.digests().last();
        if (reading == null) {
            Term.DIGEST.label(ui, "Digest", inside.x(), y, LABEL);
            ui.canvas()
                    .text(
                            "pause to see it",
                            inside.right(),
                            y,
                            Style.BODY.in(Ink.FAINT).right());
            return;
        }
        double x = inside.x() + Term.DIGEST.label(ui, "Digest", inside.x(), y, LABEL);
        Style style = figure(ui, session.digests().isCurrent(), x, y);
        ui.canvas().text(Wording.digest(reading.digest()), inside.right(), y, style);
        ui.canvas().text("of tick " + Wording.count((double) reading.tick()), inside.right(), y + 16, style.sized(11));
    }

    /** The style of a figure. A stale one is faint, and has a mark after its label, which ends at {@code x}. */
    private static Style figure(Widgets ui, boolean fresh, double x, double y) {
        if (!fresh) {
            Term.STALE.label(ui, "stale", x + 8, y, Style.NOTE.sized(11).in(Ink.fade(Ink.PAST, 0.85)));
        }
        return Style.BODY
                .in(fresh ? Ink.TEXT : Ink.mix(Ink.FAINT, Ink.MUTED, 0.4))
                .right();
    }

    private void graph(Widgets ui, Box box) {
        Meter.Bar[] bars = session.meter().bars();
        double[] sorted =
                Arrays.stream(bars).mapToDouble(Meter.Bar::millis).sorted().toArray();
        // One pause for garbage must not flatten the rest.
        double top = Math.max(0.01, 1.1 * sorted[sorted.length - 3]);
        double pitch = box.width() / bars.length;
        for (int i = 0; i < bars.length; i++) {
            double height = Math.max(1, box.height() * Math.min(1, bars[i].millis() / top));
            ui.canvas()
                    .block(
                            new Box(box.x() + i * pitch, box.bottom() - height, pitch - 1, height),
                            Ink.fade(bars[i].allReal() ? Ink.LIVE : Ink.FAINT, isLive() ? 1 : 0.45));
        }
        Term.COST.explain(ui, box);
    }

    private void allRealSwitch(Widgets ui, Box box) {
        boolean on = isAllReal();
        double y = box.centre().y();
        ui.plate(box, on, Ink.LIVE);
        Box slot = new Box(box.x() + 8, y - 8, 28, 16);
        ui.canvas().rounded(slot, 8, on ? Ink.LIVE : Ink.FAINT);
        ui.canvas().disc(on ? slot.right() - 8 : slot.x() + 8, y, 6, Ink.WHITE);
        ui.canvas().text("Every room real", slot.right() + 8, y, Style.BODY);
        ui.canvas().text("A", box.right() - 9, y, Style.HEADING.in(Ink.FAINT).right());
        ui.pointer().onClick(box, session::toggleAllReal);
    }

    private boolean isAllReal() {
        return session.game().detail() == Detail.REAL;
    }

    /** Whether ticks are being simulated, and so measured. */
    private boolean isLive() {
        return !session.transport().playhead().isPaused()
                && !session.game().timeline().isInPast();
    }

    private static double timeColumn(Box inside) {
        return inside.right() - 76;
    }
}
