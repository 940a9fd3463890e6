package dev.offstage.kinematic.factory;

import com.artemis.World;
import dev.offstage.history.save.Replay;
import dev.offstage.kinematic.plan.WorldPlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/**
 * A game that is played from a replay file, and needs no maps. With history, what has been played can be scrubbed through
 * and played on from. A bad file is a {@code BadInputException}.
 */
public final class Screening {
    private static final int SLICE_TICKS = 600;

    private final Replay replay;
    private final List<String> notes = new ArrayList<>();
    private final Game game;

    /** Verifies the file, and builds a game at its first tick. */
    public Screening(Path file, UnaryOperator<Game.Builder> options) {
        replay = SaveFiles.attempt(() -> Replay.read(SaveFiles.SAVES, file));
        game = options.apply(new Game.Builder(world -> {
                    notes.addAll(SaveFiles.attempt(() -> replay.load(world)).notes());
                    return mapsOf(world);
                }))
                .build();
        game.forgetMaps();
        if (replay.isCut()) {
            notes.add("it is cut off, and plays as far as it is whole: to tick " + replay.lastTick());
        }
    }

    public Game game() {
        return game;
    }

    /**
     * Plays on to a tick, with the edits that were made on it, or to the end. It stops at a {@link #divergence}.
     *
     * @param progress hears, now and then, how many more ticks were played
     * @return their sum
     */
    public long playTo(long tick, LongConsumer progress) {
        long played = 0;
        do {
            long before = game.tick();
            SaveFiles.attempt(() -> replay.playTo(Math.min(tick, before + SLICE_TICKS)));
            long ticks = Math.max(0, game.tick() - before); // A load may have gone back.
            progress.accept(ticks);
            played += ticks;
        } while (game.tick() < tick && !replay.isAtEnd() && divergence().isEmpty());
        game.forgetMaps();
        return played;
    }

    /** The file's ticks, and how far they have been played and verified. */
    public Replay replay() {
        return replay;
    }

    /** Where the game first came out otherwise than it was recorded. */
    public Optional<String> divergence() {
        return replay.divergence();
    }

    /** What the player should know about the file. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    private static WorldPlan mapsOf(World world) {
        return new MapComparison(world, new Fixtures(world)).mapsAsBuilt();
    }
}
