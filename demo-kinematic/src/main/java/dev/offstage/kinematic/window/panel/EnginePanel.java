package dev.offstage.kinematic.window.panel;

import dev.offstage.history.Timeline;
import dev.offstage.kinematic.factory.Game;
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

/** What the game costs with only the watched room real and with every room real, and the switch between the two. */
public record EnginePanel(Session session, Runnable compare) {
    public static final double HEIGHT = 246;

    private static final double ROW = 20;
    private static final Style LABEL = Style.BODY.in(Ink.MUTED);

    public void draw(Widgets ui, Box box) {
        ui.card(box);
        Box inside = box.grown(-Widgets.PADDING);
        double y = box.y() + 20;
        Term.COST.label(ui, "COST OF A TICK", inside.x(), y, Style.HEADING);
        Term.STEPS.label(ui, "STEPS", inside.right(), y, Style.HEADING.right());
        Term.COST.label(ui, "TIME", timeColumn(inside), y, Style.HEADING.right());
        cost(ui, inside, y + 23, false);
        cost(ui, inside, y + 23 + ROW, true);
        ratio(ui, inside, y + 23 + 2 * ROW);
        graph(ui, new Box(inside.x(), y + 76, inside.width(), 24));
        figures(ui, inside, y + 114);
        digest(ui, inside, y + 114 + 2 * ROW);
        allRealSwitch(ui, new Box(inside.x(), inside.bottom() - 30, 170, 32));
        Box button = new Box(inside.x() + 176, inside.bottom() - 30, inside.width() - 176, 32);
        ui.button(button, "Compare 10 s", "C", false, compare);
        ui.explain(
                button,
                "Is it really the same?",
                "Runs the last ten seconds again with every room real, and shows both digests and both costs.");
    }

    private void cost(Widgets ui, Box inside, double y, boolean allReal) {
        Meter.Cost cost = session.meter().cost(allReal);
        Term term = allReal ? Term.REAL : Term.ABSTRACT;
        double x = inside.x() + term.label(ui, allReal ? "Every room real" : "Others abstract", inside.x(), y, LABEL);
        if (cost == null) {
            String how = allReal == isAllReal() ? "measured in the present" : "press A to measure";
            ui.canvas().text(how, inside.right(), y, Style.BODY.in(Ink.FAINT).right());
            return;
        }
        Style style =
                figure(ui, isLive() && allReal == isAllReal() && session.meter().isLatest(allReal), x, y);
        ui.canvas().text(Wording.millis(cost.millis()), timeColumn(inside), y, style);
        ui.canvas().text(Wording.count(cost.steps()), inside.right(), y, style);
    }

    private void ratio(Widgets ui, Box inside, double y) {
        Meter.Cost few = session.meter().cost(false);
        Meter.Cost all = session.meter().cost(true);
        ui.canvas().text("Ratio", inside.x(), y, LABEL);
        Style style = Style.STRONG.sized(15).in(Ink.LIVE).right();
        if (few == null || all == null) {
            ui.canvas()
                    .text(
                            "needs both",
                            inside.right(),
                            y,
                            Style.BODY.in(Ink.FAINT).right());
        } else {
            ui.canvas().text(Wording.times(all.millis(), few.millis()), timeColumn(inside), y, style);
            ui.canvas().text(Wording.times(all.steps(), Math.max(1, few.steps())), inside.right(), y, style);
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
