package dev.offstage.inspector.internal.api;

import com.artemis.World;
import dev.offstage.history.Timeline;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A save or a replay in a world of its own. History may keep only part of a replay, so it can be played again. */
final class OpenFile {
    private static final int SLICE_TICKS = 512;

    private final Path path;
    private final World world;
    private final Timeline timeline;
    private final @Nullable Replay replay;
    private final List<String> notes = new ArrayList<>();

    OpenFile(Game game, Saves saves, Path path, @Nullable Replay replay) {
        this.path = path;
        this.replay = replay;
        world = game.world;
        timeline = game.timeline();
        notes.addAll((replay == null ? saves.load(world, path) : replay.load(world)).notes());
        timeline.record();
        if (replay != null && replay.isCut()) {
            notes.add("It is cut off, and plays as far as it is whole: to tick " + replay.lastTick() + ".");
        }
    }

    String name() {
        return String.valueOf(path.getFileName());
    }

    long first() {
        return replay == null ? timeline.oldest() : Math.min(replay.header().tick(), replay.lastTick());
    }

    long last() {
        return replay == null ? timeline.newest() : replay.lastTick();
    }

    /** What the reader should know, such as that it no longer plays as it was recorded. */
    List<String> notes() {
        return Stream.concat(notes.stream(), replay == null ? Stream.empty() : replay.divergence().stream())
                .toList();
    }

    /** Plays so that history keeps a tick, and as much on both sides of it as fits. */
    void keepAround(long tick) {
        if (replay == null) {
            return;
        }
        playTo(replay, tick);
        long before = timeline.oldest();
        long reached = timeline.newest();
        while (!replay.isAtEnd() && timeline.oldest() <= (before + tick) / 2) {
            reached = timeline.newest();
            replay.playTo(reached + SLICE_TICKS);
        }
        if (timeline.oldest() > Math.max(before, tick - 1)) {
            playTo(replay, reached);
        }
    }

    private void playTo(Replay played, long tick) {
        if (tick <= timeline.oldest() || tick < timeline.newest()) {
            played.load(world);
        }
        while (!played.playTo(tick)) {
            // It has stopped at a digest that differs, which the notes report.
        }
    }
}
