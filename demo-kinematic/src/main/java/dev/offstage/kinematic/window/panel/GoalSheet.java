package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.factory.Production;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Look;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Goal;
import dev.offstage.kinematic.window.play.Session;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** The goal, and how fast the factory has made and used the resources of the room in focus. */
public record GoalSheet(Session session, Supplier<List<String>> resources) implements Sheet {
    private static final int MOST_SPANS = 60;
    private static final int LEAST_SPANS = 12;
    private static final int LONGEST_SPAN = 48 * Production.SAMPLE_TICKS;
    private static final int MOST_ROWS = 8;
    private static final double ROW = 38;

    @Override
    public void draw(Widgets ui, Box window, Runnable close) {
        List<String> names = resources.get().stream().limit(MOST_ROWS).toList();
        Box inside = ui.sheet(window, 860, 336 + ROW * names.size(), "Production", "Close", close);
        Canvas canvas = ui.canvas();
        Production production = session.game().production();
        int span = span();
        goal(ui, new Box(inside.x(), inside.y(), inside.width(), 180), span);
        double y = inside.y() + 200;
        canvas.text(Wording.clock((double) spans() * span) + " ago", inside.x(), y - 8, Style.NOTE);
        canvas.text("now", inside.right(), y - 8, Style.NOTE.right());
        y += 28;
        double column = (inside.width() - 150) / 2;
        canvas.text("IN THIS ROOM", inside.x(), y, Style.HEADING);
        canvas.text("MADE A MINUTE, IN ALL ROOMS", inside.x() + 150, y, Style.HEADING);
        canvas.text("USED A MINUTE, IN ALL ROOMS", inside.x() + 150 + column, y, Style.HEADING);
        for (String name : names) {
            y += ROW;
            Look look = session.looks().of(name);
            look.paint(canvas, inside.x() + 6, y, 4.5);
            canvas.text(canvas.fit(name, 120, Style.BODY), inside.x() + 20, y, Style.BODY);
            Box cell = new Box(inside.x() + 150, y - 16, column - 70, 28);
            double[] made = production.madePerMinute(name, spans(), span);
            double[] used = production.usedPerMinute(name, spans(), span);
            double top = Math.max(most(made), most(used));
            rate(canvas, cell, made, top, look.colour(), production.madePerMinute(name));
            rate(canvas, cell.moved(column, 0), used, top, look.colour(), production.usedPerMinute(name));
        }
    }

    private void goal(Widgets ui, Box box, int span) {
        Goal goal = session.goal();
        String resource = goal.resource();
        if (resource == null) {
            ui.paragraph(
                    "There is no goal here: no map has a machine that takes something and makes nothing.",
                    box,
                    Style.BODY);
            return;
        }
        Canvas canvas = ui.canvas();
        canvas.text(
                canvas.fit("Goal: ship " + goal.amount(goal.target()) + " in one minute", box.width(), Style.TITLE),
                box.x(),
                box.y() + 10,
                Style.STRONG.sized(16));
        String figures = goal.figures() + " Point at a dim machine to see what it waits for.";
        canvas.text(figures, box.x(), box.y() + 34, Style.BODY.in(Ink.MUTED));
        double[] rates = session.game().production().usedPerMinute(resource, spans(), span);
        double top = 1.1 * Math.max((double) goal.target(), most(rates));
        Box graph = new Box(box.x(), box.y() + 56, box.width(), box.height() - 56);
        bars(canvas, graph, rates, top, session.looks().of(resource).colour());
        double line = graph.bottom() - graph.height() * goal.target() / top;
        canvas.block(new Box(graph.x(), line, graph.width(), 1), Ink.LIVE);
        ui.chip("goal", graph.x() + 4, line, Ink.LIVE);
    }

    /** The ticks that a bar stands for, so that the whole game fits. */
    private int span() {
        long samples = session.game().tick() / Production.SAMPLE_TICKS;
        return (int)
                Math.min(LONGEST_SPAN, Math.max(1, (samples + MOST_SPANS - 1) / MOST_SPANS) * Production.SAMPLE_TICKS);
    }

    private int spans() {
        return (int) Math.max(LEAST_SPANS, Math.min(MOST_SPANS, session.game().tick() / span()));
    }

    private void rate(Canvas canvas, Box box, double[] rates, double top, int colour, long now) {
        bars(canvas, box, rates, top, colour);
        if (session.game().production().covers(1)) {
            canvas.text(
                    Wording.count((double) now), box.right() + 8, box.centre().y() + 2, Style.STRONG);
        }
    }

    private static void bars(Canvas canvas, Box box, double[] rates, double top, int colour) {
        canvas.block(box, Ink.fade(Ink.DESK, 0.6));
        double pitch = box.width() / rates.length;
        for (int i = 0; i < rates.length; i++) {
            if (!Double.isNaN(rates[i])) {
                double height = Math.max(1, box.height() * rates[i] / top);
                canvas.block(
                        new Box(box.x() + i * pitch, box.bottom() - height, pitch - 1, height), Ink.fade(colour, 0.8));
            }
        }
    }

    private static double most(double[] rates) {
        return Arrays.stream(rates).filter(Double::isFinite).reduce(1, Math::max);
    }
}
