package dev.offstage.kinematic.window.panel;

import dev.offstage.fidelity.Counters;
import dev.offstage.history.Timeline;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Meter;
import dev.offstage.kinematic.window.play.Session;
import java.util.Arrays;
import java.util.Locale;

/** What the game costs, and the switch that shows what it would cost with every room real. */
public record EnginePanel(Session session) {
    public static final double HEIGHT = 216;

    private static final double ROW = 20;

    public void draw(Widgets ui, Box box) {
        Box inside = ui.card(box, "COST OF A TICK");
        Game game = session.game();
        Meter.Bar typical = session.meter().typical();
        Canvas canvas = ui.canvas();
        canvas.text(
                String.format(Locale.ROOT, "%.2f ms", typical.millis()),
                inside.right(),
                box.y() + 20,
                Style.STRONG.sized(15).right());
        graph(canvas, new Box(inside.x(), inside.y(), inside.width(), 36));
        Counters counters = game.flights().counters();
        long legs = counters.hits() + counters.misses();
        Timeline timeline = game.timeline();
        double y = inside.y() + 54;
        ui.row(inside, y, "Physics steps", String.format(Locale.ROOT, "%,.0f", typical.steps()));
        ui.row(
                inside,
                y + ROW,
                "Memo hit rate",
                legs == 0 ? "no look-ups" : String.format(Locale.ROOT, "%.1f%%", 100.0 * counters.hits() / legs));
        ui.row(
                inside,
                y + 2 * ROW,
                "This room's layout index",
                session.room() < 0
                        ? ""
                        : String.format(Locale.ROOT, "%d", game.rooms().layoutIndex(session.room())));
        ui.row(
                inside,
                y + 3 * ROW,
                "History",
                String.format(
                        Locale.ROOT,
                        "%.0f s in %.1f MB",
                        (timeline.newest() - timeline.oldest()) / 60.0,
                        timeline.bytes() / 1e6));
        allRealSwitch(ui, new Box(inside.x(), inside.bottom() - 34, inside.width(), 34));
    }

    private void graph(Canvas canvas, Box box) {
        Meter.Bar[] bars = session.meter().bars();
        double[] sorted =
                Arrays.stream(bars).mapToDouble(Meter.Bar::millis).sorted().toArray();
        // One pause for garbage must not flatten the rest.
        double top = Math.max(0.01, 1.3 * sorted[sorted.length * 9 / 10]);
        double pitch = box.width() / bars.length;
        for (int i = 0; i < bars.length; i++) {
            double height = Math.max(1, box.height() * Math.min(1, bars[i].millis() / top));
            canvas.block(
                    new Box(box.x() + i * pitch, box.bottom() - height, pitch - 1, height),
                    bars[i].allReal() ? Ink.LIVE : Ink.FAINT);
        }
    }

    private void allRealSwitch(Widgets ui, Box box) {
        boolean on = session.game().detail() == Detail.REAL;
        double y = box.centre().y();
        ui.plate(box, on, Ink.LIVE);
        Box slot = new Box(box.x() + 10, y - 8, 30, 16);
        ui.canvas().rounded(slot, 8, on ? Ink.LIVE : Ink.FAINT);
        ui.canvas().disc(on ? slot.right() - 8 : slot.x() + 8, y, 6, Ink.WHITE);
        ui.canvas().text("Every room real", slot.right() + 10, y, Style.BODY);
        ui.canvas().text("same outcome", box.right() - 28, y, Style.NOTE.right());
        ui.canvas().text("A", box.right() - 10, y, Style.HEADING.in(Ink.FAINT).right());
        ui.pointer().onClick(box, session::toggleAllReal);
    }
}
