package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import java.util.List;

/** The keys: the few that matter most in a strip under the timeline, and all of them on a sheet. */
public final class HelpSheet implements Sheet {
    private record Key(String name, String does) {}

    private static final List<Key> STRIP = List.of(
            new Key("R", "hold to rewind"),
            new Key("Space", "pause"),
            new Key("← ↑ ↓ →", "change room"),
            new Key(", .", "step"),
            new Key("Ctrl+Z", "undo"),
            new Key("S", "sleep an hour"),
            new Key("C", "compare"),
            new Key("M", "large map"),
            new Key("H", "all keys"));
    private static final List<Key> TIME = List.of(
            new Key("R", "Hold to rewind"),
            new Key("Space", "Pause or play"),
            new Key(", .", "Step a tick; ten with Shift"),
            new Key("− +", "Slower or faster"),
            new Key("Home", "Jump to the start"),
            new Key("End", "Jump to the present"),
            new Key("Enter", "Play on from here, on a new branch"),
            new Key("S", "Sleep an hour"),
            new Key("F5 F9", "Quick save, quick load"),
            new Key("F6", "Save a replay"));
    private static final List<Key> ROOMS = List.of(
            new Key("← ↑ ↓ →", "Change room"),
            new Key("M", "Large map, with every resource"),
            new Key("F", "Follow the selected resource"),
            new Key("Wheel", "Zoom; then drag to move"),
            new Key("A", "Make every room real"),
            new Key("C", "Compare the last ten seconds"),
            new Key("G", "The goal, and rates over time"),
            new Key("N", "Mute"),
            new Key("Esc", "Cancel, close or deselect"));
    private static final List<Key> BUILDING = List.of(
            new Key("1", "Aim, flick and inspect"),
            new Key("2 3 4", "Build a machine, mirror or wall"),
            new Key("5", "Remove; or right-click"),
            new Key("6", "Move, or turn by the handle"),
            new Key("7 8 9", "Build a fan, portal or door"),
            new Key("[ ]", "Turn the selected object"),
            new Key("E", "Change its recipe"),
            new Key("Delete", "Remove it"),
            new Key("Ctrl+Z", "Undo: go back to before the last edit"),
            new Key("Ctrl+Y", "Redo"));
    private static final String IDEA =
            "Only the room that you are looking at is drawn and has physics. The others run abstractly, with exactly"
                    + " the same outcome. Rewind, then walk into another room: you see what happened there while"
                    + " nobody was watching. Point at any word with a dotted line under it to have it explained.";

    public static void drawStrip(Widgets ui, Box box) {
        double x = box.x();
        for (Key key : STRIP) {
            x += ui.key(key.name, x, box.centre().y()) + 7;
            x += ui.canvas().text(key.does, x, box.centre().y(), Style.NOTE) + 16;
        }
    }

    @Override
    public void draw(Widgets ui, Box window, Runnable close) {
        Box inside = ui.sheet(window, 1080, 460, "How to play", "Close", close);
        ui.paragraph(IDEA, inside, Style.BODY.in(Ink.MUTED));
        double top = inside.y() + 68;
        column(ui, "TIME", TIME, inside.x(), top);
        column(ui, "ROOMS", ROOMS, inside.x() + 360, top);
        column(ui, "BUILDING", BUILDING, inside.x() + 700, top);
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
