package dev.offstage.kinematic.window.play;

import dev.offstage.kinematic.factory.Game;
import org.jspecify.annotations.Nullable;

/** The digest of the tick on which the player last paused. It reads the whole world, so it waits for time to stop. */
public final class DigestReader {
    /** How long the world must have stood still, in seconds. */
    private static final double STILL = 0.15;

    /** A digest, and the tick that it is of. */
    public record Reading(long tick, long digest) {}

    private final Game game;
    private @Nullable Reading last;
    private long tick = -1;
    private int revision;
    private double stillFor;
    private boolean current;

    DigestReader(Game game) {
        this.game = game;
    }

    /** Null until the first pause. */
    public @Nullable Reading last() {
        return last;
    }

    /** Whether the world is still as it was for the last reading. */
    public boolean isCurrent() {
        return current;
    }

    void advance(double seconds, boolean paused, int sessionRevision) {
        boolean same = tick == game.tick() && revision == sessionRevision;
        tick = game.tick();
        revision = sessionRevision;
        current &= same;
        stillFor = same && paused ? stillFor + seconds : 0;
        if (!current && stillFor >= STILL) {
            last = new Reading(tick, game.digest());
            current = true;
        }
    }
}
