package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import java.util.List;

/** The keys: the few that matter most in a strip that is always there, and all of them on a sheet. */
public final class HelpSheet {
    private record Key(String name, String does) {}

    private static final List<Key> STRIP = List.of(
            new Key("R", "hold to rewind"),
            new Key("Space", "pause"),
            new Key("← ↑ ↓ →", "change room"),
            new Key(", .", "step"),
            new Key("− +", "speed"),
            new Key("E", "change recipe"),
            new Key("A", "all rooms real"),
            new Key("M", "large map"),
            new Key("H", "all keys"));

    private static final List<Key> TIME = List.of(
            new Key("R", "Hold to rewind"),
            new Key("Space", "Pause or play"),
            new Key(", .", "Step a tick back or on; ten with Shift"),
            new Key("− +", "Slower or faster"),
            new Key("Home", "Jump to the oldest tick kept"),
            new Key("End", "Jump to the present"),
            new Key("Enter", "Drop the future, and play on from here"),
            new Key("F5", "Quick save"),
            new Key("F9", "Quick load"),
            new Key("N", "Mute"));

    private static final List<Key> SPACE = List.of(
            new Key("← ↑ ↓ →", "Change room, or click one on the map"),
            new Key("M", "Large map: drag to move, wheel to zoom"),
            new Key("A", "Make every room real, to see the cost"),
            new Key("1", "Aim a machine, flick a resource, inspect"),
            new Key("2 3 4", "Build a machine, a mirror or a wall"),
            new Key("5", "Remove; or right-click with any tool"),
            new Key("E", "Change the selected machine's recipe"),
            new Key("Delete", "Remove the selected object"),
            new Key("Esc", "Cancel, close or deselect"),
            new Key("Wheel", "Zoom; then drag the background to move"));

    private static final String IDEA =
            "Only the room that you are looking at is drawn and has physics. The others run abstractly, with exactly"
                    + " the same outcome. Rewind, then walk into another room: you see what happened there while"
                    + " nobody was watching.";

    private boolean open;

    public boolean isOpen() {
        return open;
    }

    public void toggle() {
        open = !open;
    }

    public void drawStrip(Widgets ui, Box box) {
        double x = box.x();
        for (Key key : STRIP) {
            x += ui.key(key.name, x, box.centre().y()) + 7;
            x += ui.canvas().text(key.does, x, box.centre().y(), Style.NOTE) + 18;
        }
    }

    public void drawSheet(Widgets ui, Box window) {
        if (!open) {
            return;
        }
        ui.veil(window, this::toggle);
        Box sheet = new Box(window.centre().x() - 400, window.centre().y() - 235, 800, 470);
        ui.card(sheet);
        double x = sheet.x() + 30;
        ui.canvas().text("How to play", x, sheet.y() + 40, Style.TITLE);
        ui.button(new Box(sheet.right() - 120, sheet.y() + 24, 90, 30), "Close", "Esc", false, this::toggle);
        double y = sheet.y() + 78;
        for (String line : ui.canvas().wrap(IDEA, sheet.width() - 60, Style.BODY)) {
            ui.canvas().text(line, x, y, Style.BODY.in(Ink.MUTED));
            y += 20;
        }
        column(ui, "TIME", TIME, x, sheet.y() + 142);
        column(ui, "ROOMS AND BUILDING", SPACE, sheet.centre().x(), sheet.y() + 142);
    }

    private static void column(Widgets ui, String heading, List<Key> keys, double x, double top) {
        ui.canvas().text(heading, x, top, Style.HEADING);
        double y = top;
        for (Key key : keys) {
            y += 29;
            ui.key(key.name, x, y);
            ui.canvas().text(key.does, x + 78, y, Style.BODY);
        }
    }
}
