package example;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;

/** Adds a rewind key to {@link Falling}. */
public final class Rewind {
    World world = new World(new WorldConfigurationBuilder().with(new Falling()).with(new History()).build());
    Playhead playhead = Playhead.builder(world.getSystem(Timeline.class)).build();

    void frame(float seconds, boolean rewindKeyDown) {
        playhead.holdRewind(rewindKeyDown);
        if (!rewindKeyDown) {
            playhead.dropFuture(); // The player goes on from here. Without this, the old future is replayed.
        }
        playhead.update(seconds); // In place of world.setDelta(seconds) and world.process().
    }

    public static void main(String[] arguments) {
        Rewind game = new Rewind();
        game.play("play", 60, false);
        game.play("play", 60, false);
        game.play("rewind", 45, true);
        game.play("let go, and play", 30, false);
        game.play("play", 60, false);
    }

    private void play(String what, int frames, boolean rewindKeyDown) {
        for (int i = 0; i < frames; i++) {
            frame(1 / 60f, rewindKeyDown);
        }
        Timeline timeline = world.getSystem(Timeline.class);
        System.out.println(what + " to tick " + timeline.tick() + " of " + timeline.newest() + ": "
                + world.getSystem(Falling.class).describe());
    }
}
