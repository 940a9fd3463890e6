package dev.offstage.kinematic.window.play;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Trail;
import dev.offstage.kinematic.script.Command;
import org.jspecify.annotations.Nullable;

/** Keeps the focus and the selection on a resource, from room to room and through the machines that work on it. */
public final class Following {
    private final Game game;
    private final Selection selection;
    private final Notices notices;
    private @Nullable Trail trail;
    private Trail.@Nullable Sighting sighting;

    Following(Game game, Selection selection, Notices notices) {
        this.game = game;
        this.selection = selection;
        this.notices = notices;
    }

    public void start(int resource) {
        trail = game.follow(resource);
        sighting = null;
        advance();
    }

    /** Says whether anything was being followed. */
    public boolean stop() {
        boolean was = trail != null;
        trail = null;
        sighting = null;
        return was;
    }

    /** Stops, or starts with the selected resource. */
    public void toggle() {
        if (stop()) {
            return;
        }
        if (selection.entity() >= 0 && game.flights().isFlying(selection.entity())) {
            start(selection.entity());
        } else {
            notices.tell("Click a resource first, here or on the large map, to say which to follow");
        }
    }

    /** Where it is at the playhead, or null if nothing is followed there. */
    public Trail.@Nullable Sighting sighting() {
        return sighting;
    }

    /** Call after the world has moved. A trail that has ended is taken up again by a rewind. */
    void advance() {
        Trail.Sighting before = sighting;
        Trail.Sighting now = trail == null ? null : trail.find().orElse(null);
        sighting = now;
        if (now == null) {
            if (before != null) {
                notices.tell("The trail of the " + before.resource() + " ends here");
            }
            return;
        }
        if (before == null || before.entity() != now.entity()) {
            selection.set(now.entity());
        }
        String room = game.rooms().name(now.room());
        if (!room.equals(game.focus())) {
            game.apply(new Command.Focus(room));
        }
    }
}
