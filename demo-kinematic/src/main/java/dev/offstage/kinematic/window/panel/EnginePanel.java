package dev.offstage.kinematic.window.panel;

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
import java.util.OptionalDouble;

/** What the game costs, and the switch that shows what it would cost with every room real. */
public final class EnginePanel {
    public static final double HEIGHT = 226;

    private static final double ROW = 19;

    /** A digest reads the whole world, so it waits until the world has stood still for so many frames. */
    private static final int STILL_FRAMES = 8;

    private final Session session;
    private final Game game;
    private long tick;
    private int revision;
    private int stillFor;
    private String digest = "";

    public EnginePanel(Session session) {
        this.session = session;
        game = session.game();
    }

    public void draw(Widgets ui, Box box) {
        Box inside = ui.card(box, "COST OF A TICK");
        Meter meter = session.meter();
        String millis = String.format(Locale.ROOT, meter.millis() < 1 ? "%.3f ms" : "%.1f ms", meter.millis());
        ui.canvas()
                .text(
                        millis,
                        inside.right(),
                        box.y() + 20,
                        Style.STRONG.sized(15).right());
        graph(ui.canvas(), new Box(inside.x(), inside.y(), inside.width(), 32));
        OptionalDouble hitRate = meter.hitRate();
        Timeline timeline = game.timeline();
        double kept = (timeline.newest() - timeline.oldest()) / 60.0;
        double y = inside.y() + 48;
        ui.row(inside, y, "Physics steps a tick", String.format(Locale.ROOT, "%,.0f", meter.steps()));
        ui.row(
                inside,
                y + ROW,
                "Memo hit rate",
                hitRate.isEmpty() ? "not asked" : String.format(Locale.ROOT, "%.1f%%", 100 * hitRate.getAsDouble()));
        ui.row(
                inside,
                y + 2 * ROW,
                "This room's layout index",
                session.room() < 0 ? "" : Long.toString(game.rooms().layoutIndex(session.room())));
        ui.row(
                inside,
                y + 3 * ROW,
                "History",
                String.format(Locale.ROOT, "%.0f s in %.1f MB", kept, timeline.bytes() / 1e6));
        ui.row(inside, y + 4 * ROW, "Digest of the outcome", digest());
        allRealSwitch(ui, new Box(inside.x(), inside.bottom() - 32, inside.width(), 34));
    }

    private String digest() {
        boolean still =
                session.transport().playhead().isPaused() && tick == game.tick() && revision == session.revision();
        tick = game.tick();
        revision = session.revision();
        stillFor = still ? Math.min(stillFor + 1, STILL_FRAMES + 1) : 0;
        if (stillFor == STILL_FRAMES) {
            digest = String.format(Locale.ROOT, "%016x", game.digest());
        }
        return stillFor >= STILL_FRAMES
                ? digest
                : session.transport().playhead().isPaused() ? "…" : "shown when paused";
    }

    private void graph(Canvas canvas, Box box) {
        Meter.Bar[] bars = session.meter().bars();
        double[] sorted =
                Arrays.stream(bars).mapToDouble(Meter.Bar::millis).sorted().toArray();
        // One pause for garbage must not flatten the rest.
        double top = Math.max(0.01, 1.1 * sorted[sorted.length - 3]);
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
