package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Field;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.RecipeForm;
import java.util.List;

/** Shows the {@link RecipeForm} while it is open. */
public record RecipeDialog(RecipeForm form) {
    private static final double WIDTH = 600;
    private static final double ROW = 36;
    private static final String FORMAT =
            "Type one, such as 2 ore + 1 coal -> 1 ingot. With nothing on the left it is a source; with nothing on the right, a sink.";

    public void draw(Widgets ui, Box window) {
        if (!form.isOpen()) {
            return;
        }
        Canvas canvas = ui.canvas();
        List<Recipe> recipes = form.suggestions();
        double height = 200 + Math.ceil(recipes.size() / 2.0) * ROW;
        Box inside = ui.sheet(window, WIDTH, height, form.title(), "Cancel", form::close);
        Box line = new Box(inside.x(), inside.y(), inside.width() - 104, 36);
        ui.input().draw(new Field(form, form.text(), true, form::submit), line, Style.BODY.sized(15));
        ui.button(new Box(inside.right() - 96, inside.y(), 96, 36), "Use", "Enter", true, ui.input()::submit);
        Style note = form.problem().isEmpty() ? Style.NOTE : Style.NOTE.in(Ink.ERROR);
        List<String> lines = canvas.wrap(form.problem().isEmpty() ? FORMAT : form.problem(), inside.width(), note);
        for (int i = Math.max(0, lines.size() - 2), row = 0; i < lines.size(); i++, row++) {
            canvas.text(lines.get(i), inside.x(), inside.y() + 54 + 17 * row, note);
        }
        if (!recipes.isEmpty()) {
            canvas.text("OR PICK ONE OF THIS FACTORY'S", inside.x(), inside.y() + 98, Style.HEADING);
        }
        double pitch = (inside.width() + 6) / 2;
        for (int i = 0; i < recipes.size(); i++) {
            Recipe recipe = recipes.get(i);
            int row = i / 2;
            Box box = new Box(inside.x() + i % 2 * pitch, inside.y() + 116 + row * ROW, pitch - 6, ROW - 6);
            ui.button(box, recipe.toString().replace("->", "→"), "", false, () -> form.choose(recipe));
        }
    }
}
