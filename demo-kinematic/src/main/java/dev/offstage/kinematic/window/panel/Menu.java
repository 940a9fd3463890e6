package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import java.util.List;

/** What a player does now and then, in a list under its button. */
public record Menu(List<Item> items) implements Sheet {
    private static final double WIDTH = 280;
    private static final double ROW = 34;

    /** A line of the menu. The key may be empty. */
    public record Item(String label, String key, Runnable action) {}

    @Override
    public void draw(Widgets ui, Box window, Runnable close) {
        ui.veil(window, close);
        Box card = new Box(window.right() - WIDTH - 16, 48, WIDTH, items.size() * ROW + 12);
        ui.card(card);
        double y = card.y() + 8;
        for (Item item : items) {
            Box row = new Box(card.x() + 8, y, WIDTH - 16, ROW - 4);
            if (ui.pointer().hovers(row)) {
                ui.plate(row, false, Ink.ACCENT);
            }
            ui.canvas().text(item.label, row.x() + 10, row.centre().y(), Style.BODY);
            ui.canvas().text(item.key, row.right() - 10, row.centre().y(), Style.HEADING.right());
            ui.pointer().onClick(row, () -> {
                close.run();
                item.action.run();
            });
            y += ROW;
        }
    }
}
