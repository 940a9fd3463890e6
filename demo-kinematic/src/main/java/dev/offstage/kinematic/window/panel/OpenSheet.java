package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Field;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Asks for a file: one of those nearby, or any path that the player types. */
public record OpenSheet(String title, List<Path> nearby, Consumer<String> open) implements Sheet {
    private static final double ROW = 36;

    @Override
    public void draw(Widgets ui, Box window, Runnable close) {
        Box inside = ui.sheet(window, 640, 160 + ROW * nearby.size(), title, "Cancel", close);
        Field path = new Field(this, "", true, this::submit);
        ui.input().draw(path, new Box(inside.x(), inside.y(), inside.width() - 104, 36), Style.BODY.sized(15));
        ui.button(new Box(inside.right() - 96, inside.y(), 96, 36), "Open", "Enter", true, ui.input()::submit);
        String hint = nearby.isEmpty() ? "Type or paste its path." : "Type or paste its path, or pick one of these.";
        ui.canvas().text(hint, inside.x(), inside.y() + 54, Style.NOTE);
        for (int i = 0; i < nearby.size(); i++) {
            String file = nearby.get(i).toString();
            Box row = new Box(inside.x(), inside.y() + 72 + i * ROW, inside.width(), ROW - 6);
            ui.button(row, file, "", false, () -> open.accept(file));
        }
    }

    private boolean submit(String typed) {
        if (!typed.isBlank()) {
            open.accept(typed.strip().replaceAll("^\"(.*)\"$", "$1")); // Windows copies a path with quotes around it.
        }
        return !typed.isBlank();
    }
}
