package dev.offstage.kinematic.window.play;

import dev.offstage.inspector.Inspector;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.factory.Inspection;
import java.net.URI;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Offstage's inspector on one session, from the time that somebody asks for it. */
public final class InspectorPage {
    private final Game game;
    private @Nullable Inspector inspector;

    /** Where the page wants the game. That waits for the start of a frame, since the page is answered in the midst of one. */
    private @Nullable Runnable move;

    InspectorPage(Game game) {
        this.game = game;
    }

    /** Returns its address. The builder counts only the first time, and a port that is taken is a {@code BadInputException}. */
    public URI start(Inspector.Builder builder) {
        if (inspector == null) {
            Inspector started = builder.allowSeeking(wanted -> move = wanted).build();
            Inspection.attach(started, game);
            inspector = started;
        }
        return inspector.address();
    }

    /** The same with every default. */
    public URI start() {
        return start(Inspector.builder());
    }

    /** Hands over the move that waits, if there is one. */
    void advance(Consumer<Runnable> carryOut) {
        Runnable wanted = move;
        move = null;
        if (wanted != null) {
            carryOut.accept(() -> Inspection.move(wanted));
        }
    }

    /** Stops serving. */
    public void close() {
        if (inspector != null) {
            inspector.close();
        }
    }
}
