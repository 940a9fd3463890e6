package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Field;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Session;
import dev.offstage.kinematic.window.stage.SelectedObject;
import java.util.Map;
import java.util.Set;

/** A text field for each property of the selected object, in two columns. */
record PropertiesTab(Session session, SelectedObject selected) {
    private static final double ROW = 24;
    private static final double LABEL = 66;
    private static final Set<String> WIDE = Set.of("recipe", "target", "opener");
    private static final Map<String, String> MEANINGS = Map.ofEntries(
            Map.entry("recipe", "What it takes and makes, such as 2 ore + 1 coal -> 1 ingot."),
            Map.entry("ticks", "How long one batch takes. There are 60 ticks in a second."),
            Map.entry("angle", "The way it launches or blows, in degrees clockwise from the right: -90 is up."),
            Map.entry("speed", "How fast its products leave, in pixels a second."),
            Map.entry("gap", "The ticks between two products of a batch."),
            Map.entry("capacity", "How much it can hold of each ingredient. More flies on through it."),
            Map.entry("spread", "How far a shot may stray from the angle, in degrees either way."),
            Map.entry("variants", "How many different angles the spread has; 0 for any. The memo knows few best."),
            Map.entry("restitution", "The share of the speed into it that a bounce keeps."),
            Map.entry("force", "How hard it blows, in pixels a second squared. Gravity is usually 600."),
            Map.entry("period", "The ticks after which its pulse repeats; 0 to blow all the time."),
            Map.entry("on", "The ticks for which it blows in each period."),
            Map.entry("target", "The object that it leads to, as room:id or room:name."),
            Map.entry("turn", "The degrees by which it turns what goes through."),
            Map.entry("opener", "The machine whose work opens it, as room:id or room:name; or none."),
            Map.entry("x", "Its centre, in pixels from the room's left edge."),
            Map.entry("y", "Its centre, in pixels from the room's top edge."),
            Map.entry(
                    "rotation", "How far its shape is turned, in degrees clockwise. This leaves its angle as it is."));

    private record Key(long stableId, String property) {}

    void draw(Widgets ui, Box box) {
        double half = box.width() / 2;
        int cell = 0;
        for (Map.Entry<String, String> property : selected.properties().entrySet()) {
            String name = property.getKey();
            boolean wide = WIDE.contains(name);
            cell += wide ? cell % 2 : 0;
            int row = cell / 2;
            double x = box.x() + cell % 2 * (half + 5);
            Box label = new Box(x, box.y() + row * ROW, LABEL, ROW - 2);
            ui.canvas().text(name, x, label.centre().y(), Style.NOTE);
            ui.explain(label, name, MEANINGS.getOrDefault(name, ""));
            Key key = new Key(session.selection().stableId(), name);
            ui.input()
                    .draw(
                            new Field(key, property.getValue(), false, text -> selected.set(name, text)),
                            new Box(label.right(), label.y(), (wide ? box.width() : half - 5) - LABEL, label.height()),
                            Style.NOTE.in(Ink.TEXT));
            cell += wide ? 2 : 1;
        }
    }
}
