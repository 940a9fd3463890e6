package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.Recipe;
import dev.offstage.kinematic.window.draw.Canvas;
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
            "Such as 2 ore + 1 coal -> 1 ingot. With nothing on the left it is a source; on the right, a sink.";

    public void draw(Widgets ui, Box window) {
        if (!form.isOpen()) {
            return;
        }
        Canvas canvas = ui.canvas();
        List<Recipe> recipes = form.suggestions();
        double height = 200 + Math.ceil(recipes.size() / 2.0) * ROW;
        Box sheet = new Box(window.centre().x() - WIDTH / 2, window.centre().y() - height / 2, WIDTH, height);
        Box inside = sheet.grown(-24);
        ui.veil(window, form::close);
        ui.card(sheet);
        canvas.text(form.title(), inside.x(), inside.y() + 12, Style.TITLE);
        ui.button(new Box(inside.right() - 96, inside.y() - 3, 96, 30), "Cancel", "Esc", false, form::close);
        field(canvas, new Box(inside.x(), inside.y() + 42, inside.width() - 104, 36));
        ui.button(new Box(inside.right() - 96, inside.y() + 42, 96, 36), "Use", "Enter", true, form::submit);
        Style note = form.problem().isEmpty() ? Style.NOTE : Style.NOTE.in(Ink.ERROR);
        List<String> lines = canvas.wrap(form.problem().isEmpty() ? FORMAT : form.problem(), inside.width(), note);
        for (int i = Math.max(0, lines.size() - 2), row = 0; i < lines.size(); i++, row++) {
            canvas.text(lines.get(i), inside.x(), inside.y() + 96 + 17 * row, note);
        }
        if (!recipes.isEmpty()) {
            canvas.text("OR PICK ONE OF THIS FACTORY'S", inside.x(), inside.y() + 140, Style.HEADING);
        }
        double pitch = (inside.width() + 6) / 2;
        for (int i = 0; i < recipes.size(); i++) {
            Recipe recipe = recipes.get(i);
            int row = i / 2;
            Box box = new Box(inside.x() + i % 2 * pitch, inside.y() + 158 + row * ROW, pitch - 6, ROW - 6);
            ui.button(box, recipe.toString().replace("->", "→"), "", false, () -> form.choose(recipe));
        }
    }

    private void field(Canvas canvas, Box box) {
        Style style = Style.BODY.sized(15);
        canvas.rounded(box, 7, Ink.DESK);
        canvas.frame(box, 7, 1, form.problem().isEmpty() ? Ink.ACCENT : Ink.ERROR);
        double width = canvas.width(form.text() + "|", style) - canvas.width("|", style);
        double x = box.x() + 12 - Math.max(0, width - (box.width() - 28));
        double y = box.centre().y();
        canvas.clipped(box.grown(-4), () -> {
            if (form.isTextSelected()) {
                canvas.block(new Box(x - 2, y - 11, width + 4, 22), Ink.fade(Ink.ACCENT, 0.3));
            }
            canvas.text(form.text().isEmpty() ? " Type a recipe" : "", x + 4, y, style.in(Ink.FAINT));
            canvas.text(form.text(), x, y, style);
            canvas.block(new Box(x + width + 1, y - 10, 1.5, 20), Ink.ACCENT);
        });
    }
}
