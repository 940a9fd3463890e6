package dev.offstage.kinematic.window.panel;

import dev.offstage.fidelity.Level;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Trail;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.window.draw.Canvas;
import dev.offstage.kinematic.window.draw.Ink;
import dev.offstage.kinematic.window.draw.Style;
import dev.offstage.kinematic.window.draw.Widgets;
import dev.offstage.kinematic.window.play.Prompts;
import dev.offstage.kinematic.window.play.Session;
import java.util.List;

/** The line over the room: its name and level, when this is, and what wants the player's attention. */
public record RoomBar(Session session) {
    private static final Style NAME = Style.TITLE.sized(17);

    public void draw(Widgets ui, Box box) {
        double y = box.centre().y();
        double right = corner(ui, box);
        double x = box.x();
        Game game = session.game();
        int room = session.room();
        if (room >= 0) {
            Level level = game.rooms().level(room);
            x += ui.canvas().text(ui.canvas().fit(game.rooms().name(room), 220, NAME), x, y, NAME) + 10;
            x += Term.of(level).chip(ui, LevelInk.name(level), x, y, LevelInk.of(level)) + 14;
        }
        x = moment(ui.canvas(), x, y);
        if (room >= 0 && game.timeline().isInPast() && !game.wasWatched(room, game.tick())) {
            String text = "Nobody was watching this room then";
            if (x + ui.canvas().width(text, Style.STRONG) > right) {
                text = "Nobody was watching";
            }
            Term.UNWATCHED.label(ui, text, x, y, Style.STRONG.in(Ink.PAST));
        }
    }

    /** Frames the room in amber while it shows the past. */
    public void frame(Canvas canvas, Box room) {
        if (session.game().timeline().isInPast()) {
            canvas.frame(room, 0, 2, Ink.PAST);
            canvas.shade(new Box(room.x(), room.y(), room.width(), 70), Ink.fade(Ink.PAST, 0.1), Ink.fade(Ink.PAST, 0));
        }
    }

    /** Returns where the next thing goes. */
    private double moment(Canvas canvas, double x, double y) {
        Timeline timeline = session.game().timeline();
        Playhead playhead = session.transport().playhead();
        if (!timeline.isInPast()) {
            return playhead.isPaused() ? x + canvas.text("Paused", x, y, Style.STRONG) + 14 : x;
        }
        String doing = session.transport().isRewinding()
                ? timeline.tick() == timeline.oldest() ? "The start" : "Rewinding"
                : playhead.isPaused() ? "Paused" : "Replaying";
        String ago = Wording.span(timeline.newest() - playhead.position()) + " ago";
        Style style = Style.BODY.in(Ink.PAST);
        canvas.text(doing + ", " + ago, x, y, style);
        return x + canvas.width("Rewinding, " + ago.replaceAll("\\d", "0"), style) + 14;
    }

    /** Draws what is most pressing at the right end, and returns where that begins. */
    private double corner(Widgets ui, Box bar) {
        Trail.Sighting followed = session.following().sighting();
        Prompts.Prompt prompt = session.prompts().current();
        if (session.room() >= 0 && !session.isRewoundInPart() && session.game().differsFromMap(session.room())) {
            Box button = button(ui, bar, "Apply the file", "", session.maps()::applyAgain);
            return caption(ui, "This room differs from its file", button, Ink.ERROR);
        } else if (followed != null) {
            Box button = button(ui, bar, "Stop", "F", session.following()::stop);
            String where = followed.inMachine() ? ", in a machine" : "";
            return caption(ui, "Following " + followed.resource() + where, button, Ink.ACCENT);
        }
        return prompt == null ? bar.right() : prompt(ui, bar, prompt);
    }

    private static Box button(Widgets ui, Box bar, String label, String key, Runnable action) {
        double width = ui.buttonWidth(label, key);
        Box box = new Box(bar.right() - width, bar.centre().y() - 13, width, 26);
        ui.button(box, label, key, false, action);
        return box;
    }

    private static double caption(Widgets ui, String text, Box button, int colour) {
        Style style = Style.STRONG.in(colour).right();
        double right = button.x() - 10;
        return right
                - ui.canvas()
                        .text(
                                ui.canvas().fit(text, 260, style),
                                right,
                                button.centre().y(),
                                style);
    }

    private double prompt(Widgets ui, Box bar, Prompts.Prompt prompt) {
        boolean past = session.game().timeline().isInPast();
        String text = switch (prompt) {
            case REWIND -> "Hold R to rewind";
            case NEXT_DOOR -> past ? "Now press an arrow key to go next door" : "Hold R again, then press an arrow key";
            case COMPARE -> "Press C to see that this is exactly what physics gives";
        };
        Canvas canvas = ui.canvas();
        Style style = Style.STRONG.sized(14).in(Ink.DESK);
        double width = canvas.width(text, style) + 108;
        Box pill = new Box(bar.right() - width, bar.centre().y() - 14, width, 28);
        double y = pill.centre().y();
        canvas.rounded(pill, 14, Ink.ACCENT);
        int number = List.of(Prompts.Prompt.values()).indexOf(prompt) + 1;
        canvas.text("TRY " + number + "/3", pill.x() + 14, y, Style.HEADING.in(Ink.EDGE));
        canvas.text(text, pill.x() + 74, y, style);
        Box close = new Box(pill.right() - 30, pill.y(), 30, pill.height());
        canvas.text("×", close.centre().x(), y, style.centred());
        ui.pointer().onClick(close, session.prompts()::dismiss);
        return pill.x();
    }
}
