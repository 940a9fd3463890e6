package dev.offstage.kinematic.window.panel;

import dev.offstage.fidelity.Level;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;

/** The words of Offstage that the window uses. Each explains itself when the mouse rests on it. */
enum Term {
    REAL(
            "Real",
            "A real room has physics and all that is needed to draw it. Every resource in it is moved on every"
                    + " tick. The room that you look at is real."),
    PHYSICS(
            "Physics",
            "Resources are moved on every tick, but nothing is drawn. A room in which they hit each other"
                    + " needs this even when nobody looks."),
    ABSTRACT(
            "Abstract",
            "Nothing is moved and nothing is drawn. Where each resource will land, and when, is looked up"
                    + " as it is launched. The outcome is that of a real room, bit for bit."),
    TICK(
            "Tick",
            "One step of the game; there are 60 in a second. Frames are drawn between ticks, so the playhead can"
                    + " stand at a fraction."),
    COST(
            "Cost of a tick",
            "The median time to simulate one of the last two seconds' ticks."
                    + " Each bar of the graph is seven ticks, and green ones had every room real."),
    SPEED_UP(
            "Speed-up",
            "How many times as much the same ticks cost with every room real as with only the watched one, in the last"
                    + " comparison."),
    STALE(
            "Stale",
            "This figure is not being measured now: the game is paused, or it replays the past, which simulates"
                    + " nothing. It is the last that was measured."),
    STEPS(
            "Physics steps",
            "How often a resource is moved by one tick, in each tick. Unlike a time, this has no"
                    + " noise. An abstract room takes steps only to try a flight that the memo does not know."),
    MEMO(
            "Memo",
            "Where flights ended, remembered by their start and the room's layout. The rate is the share of"
                    + " abstract flights in the last eight seconds that it knew, and that so took no physics step."),
    LAYOUT(
            "Layout index",
            "The number under which the memo files this room's flights. Build a wall and it changes;"
                    + " remove the wall and the old number is back, with all that was remembered."),
    HISTORY(
            "History",
            "How far back you can rewind, and the memory that this takes. It holds logical state alone,"
                    + " which is why it can show a room that nobody watched."),
    DIGEST(
            "Digest",
            "A hash of all logical state on one tick. Games with the same digest on the same tick are in the"
                    + " same state, whichever rooms were real. It is worked out when you pause."),
    LOGICAL(
            "Logical components",
            "What is true in the game. They are the same at every level of fidelity, and are"
                    + " recorded, saved and hashed."),
    DERIVED(
            "Derived components",
            "What follows from logical state, such as sprites and colliders. They come when the"
                    + " room becomes real, and go when it becomes abstract."),
    IDS(
            "Entity and stable id",
            "The entity is Artemis's id, which is reused after a deletion. The stable id never is."
                    + " Both stay the same through every change of level, rewind and load."),
    UNWATCHED(
            "Nobody was watching",
            "This room was not real when this happened, so none of it was ever drawn. What you"
                    + " see is rebuilt from logical state, and is exactly what you would have seen.");

    private final String title;
    private final String meaning;

    Term(String title, String meaning) {
        this.title = title;
        this.meaning = meaning;
    }

    static Term of(Level level) {
        return switch (level) {
            case REAL -> REAL;
            case PHYSICS -> PHYSICS;
            case ABSTRACT -> ABSTRACT;
        };
    }

    void explain(Widgets ui, Box box) {
        ui.explain(box, title, meaning);
    }

    /** Writes a label with the dotted line under it that invites the mouse. Returns its width. */
    double label(Widgets ui, String text, double x, double y, Style style) {
        double width = ui.canvas().text(text, x, y, style);
        double left = x - width * style.align();
        for (double dot = 0; dot < width; dot += 4) {
            ui.canvas().block(new Box(left + dot, y + 8, 1, 1), Ink.fade(style.colour(), 0.55));
        }
        explain(ui, new Box(left, y - 9, width, 19));
        return width;
    }

    /** Draws a tinted label. Returns its width. */
    double chip(Widgets ui, String text, double x, double y, int colour) {
        double width = ui.chip(text, x, y, colour);
        explain(ui, new Box(x, y - 10, width, 20));
        return width;
    }
}
