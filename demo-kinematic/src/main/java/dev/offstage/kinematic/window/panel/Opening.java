package dev.offstage.kinematic.window.panel;

import dev.offstage.kinematic.factory.Proof;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;

/** The first seconds of a session: the whole world at work under one sentence, and then a zoom to the room in focus. */
public final class Opening {
    private static final double READING_SECONDS = 9;
    private static final double ZOOM_SECONDS = 1.5;

    private final String sentence;
    private double seconds;

    public Opening(int rooms, Proof proof) {
        sentence =
                "All " + Wording.count(rooms) + " rooms are running, but those that nobody watches skip their physics: "
                        + (proof.holds() ? "the same outcome, bit for bit," : "another outcome, which is a fault,")
                        + " at " + Wording.speedUp(proof) + " speed on this machine.";
    }

    public void advance(double passed) {
        seconds += passed;
    }

    /** Starts the zoom, if it has not begun. */
    public void hurry() {
        seconds = Math.max(seconds, READING_SECONDS);
    }

    /** Goes from 0, where the whole world is on show, to 1, where one room is. */
    public double zoom() {
        double share = Math.max(0, Math.min(1, (seconds - READING_SECONDS) / ZOOM_SECONDS));
        return share * share * (3 - 2 * share);
    }

    public void draw(Widgets ui, Box map) {
        if (seconds < READING_SECONDS) {
            Box card = new Box(map.centre().x() - 390, map.y() + 56, 780, 108);
            Box inside = card.grown(-18);
            ui.card(card);
            ui.paragraph(sentence, inside, Style.STRONG.sized(18));
            ui.canvas()
                    .text(
                            "Click, or press any key, to go in",
                            inside.x(),
                            inside.bottom() - 4,
                            Style.NOTE.in(Ink.ACCENT));
            ui.pointer().onClick(map, this::hurry);
        }
    }
}
