package dev.offstage.kinematic.window.play;

import dev.offstage.history.Timeline;
import dev.offstage.kinematic.factory.Game;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The three things that a newcomer should try. They may be done in any order, and each goes once it is done. */
public final class Prompts {
    /** A tap on the key does not show what rewinding is. */
    private static final int LEAST_REWIND_TICKS = 30;

    public enum Prompt {
        REWIND,
        NEXT_DOOR,
        COMPARE
    }

    private final Game game;
    private final Transport transport;
    private final Set<Prompt> left = EnumSet.allOf(Prompt.class);
    private @Nullable String room;

    Prompts(Game game, Transport transport) {
        this.game = game;
        this.transport = transport;
        if (game.rooms().all().length == 1) {
            left.retainAll(Set.of(Prompt.REWIND));
        }
    }

    /** The first that is not done, or null. */
    public @Nullable Prompt current() {
        return left.stream().findFirst().orElse(null);
    }

    public void compared() {
        left.remove(Prompt.COMPARE);
    }

    public void dismiss() {
        left.clear();
    }

    /** Looks at what the player is doing. Call it on each frame. */
    void observe() {
        Timeline timeline = game.timeline();
        if (transport.isRewinding() && timeline.newest() - timeline.tick() >= LEAST_REWIND_TICKS) {
            left.remove(Prompt.REWIND);
        }
        if (timeline.isInPast() && room != null && !room.equals(game.focus())) {
            left.remove(Prompt.NEXT_DOOR);
        }
        room = game.focus();
    }
}
