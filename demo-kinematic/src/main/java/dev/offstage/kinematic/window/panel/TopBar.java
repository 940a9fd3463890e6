package dev.offstage.kinematic.window.panel;

import dev.offstage.fidelity.Level;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.sound.Sounds;
import dev.offstage.kinematic.window.stage.Tool;
import dev.offstage.kinematic.window.stage.Workbench;

/** The room's name, the tools, and the buttons for saving, sound and help. */
public record TopBar(Session session, Workbench workbench, Sounds sounds, HelpSheet help) {
    private static final double GAP = 6;

    /** Draws the name and the tools over the stage, and the rest over the side panels. */
    public void draw(Widgets ui, Box overStage, Box overSide) {
        Canvas canvas = ui.canvas();
        double y = overStage.centre().y();
        double x = overStage.x() + canvas.text("Kinematic", overStage.x(), y, Style.TITLE.in(Ink.MUTED)) + 10;
        if (session.room() >= 0) {
            Level level = session.game().rooms().level(session.room());
            x += canvas.text("/", x, y, Style.TITLE.in(Ink.EDGE)) + 10;
            String name = session.game().rooms().name(session.room());
            x += canvas.text(canvas.fit(name, 340, Style.TITLE), x, y, Style.TITLE) + 12;
            ui.chip(LevelInk.name(level), x, y, LevelInk.of(level));
        }
        double right = overStage.right();
        Tool[] tools = Tool.values();
        for (int i = tools.length - 1; i >= 0; i--) {
            Tool tool = tools[i];
            Box box = new Box(right - 90, y - 16, 90, 32);
            ui.button(box, tool.label(), Integer.toString(i + 1), workbench.tool() == tool, () -> workbench.use(tool));
            right = box.x() - GAP;
        }
        ui.button(slot(overSide, 0), "Save", "F5", false, session::quickSave);
        ui.button(slot(overSide, 1), "Load", "F9", false, session::quickLoad);
        ui.button(slot(overSide, 2), "Mute", "N", sounds.isMuted(), sounds::toggleMute);
        ui.button(slot(overSide, 3), "Help", "H", help.isOpen(), help::toggle);
    }

    private static Box slot(Box row, int index) {
        double pitch = (row.width() + GAP) / 4;
        return new Box(row.x() + index * pitch, row.centre().y() - 16, pitch - GAP, 32);
    }
}
