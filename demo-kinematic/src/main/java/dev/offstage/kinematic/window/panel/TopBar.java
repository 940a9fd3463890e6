package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Look;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Goal;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.stage.Tool;
import dev.offstage.kinematic.window.stage.Workbench;

/** The goal and the tools, over the stage. */
public record TopBar(Session session, Workbench workbench, Runnable openGoal) {
    private static final double GAP = 5;

    public void draw(Widgets ui, Box box) {
        double y = box.centre().y() - 1;
        double right = box.right();
        Tool[] tools = Tool.values();
        for (int i = tools.length - 1; i >= 0; i--) {
            Tool tool = tools[i];
            String key = Integer.toString(i + 1);
            double width = ui.buttonWidth(tool.label(), key);
            Box button = new Box(right - width, y - 16, width, 32);
            ui.button(button, tool.label(), key, workbench.tool() == tool, () -> workbench.use(tool));
            right = button.x() - GAP;
        }
        goal(ui, new Box(box.x(), y - 16, Math.min(340, right - box.x() - 2 * GAP), 32));
    }

    private void goal(Widgets ui, Box box) {
        Goal goal = session.goal();
        String resource = goal.resource();
        if (resource == null) {
            ui.button(new Box(box.x(), box.y(), 120, box.height()), "Production", "G", false, openGoal);
            return;
        }
        Canvas canvas = ui.canvas();
        ui.button(box, "", "", false, openGoal);
        Look look = session.looks().of(resource);
        double y = box.centre().y() - 3;
        look.paint(canvas, box.x() + 15, y, 4.5);
        canvas.text("G", box.right() - 10, y, Style.HEADING.in(Ink.FAINT).right());
        double used = canvas.text(goal.brief(), box.right() - 26, y, Style.NOTE.right());
        String shipped = goal.amount(goal.shipped()) + " shipped";
        canvas.text(canvas.fit(shipped, box.width() - used - 62, Style.STRONG), box.x() + 28, y, Style.STRONG);
        Box bar = new Box(box.x() + 10, box.bottom() - 7, box.width() - 20, 3);
        ui.progress(bar, goal.perMinute() / (double) goal.target(), look.colour());
    }
}
