package dev.offstage.inspector.internal.api;

import com.artemis.World;
import dev.offstage.history.save.Replay;
import dev.offstage.history.save.ReplayDifference;
import dev.offstage.history.save.Saves;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Builds the API for files. */
public final class OpenFiles {
    private OpenFiles() {}

    /** A save, or a replay from its end. */
    public static Api one(Supplier<World> worlds, Saves saves, Path path) {
        Replay replay = Replay.isReplay(path) ? Replay.read(saves, path) : null;
        Game game = new Game(worlds.get(), null);
        game.file = new OpenFile(game, saves, path, replay);
        game.file.keepAround(Long.MAX_VALUE / 2);
        return new Api(game);
    }

    /** Two replays, around their first difference. */
    public static Api two(Supplier<World> worlds, Saves saves, Path leftPath, Path rightPath) {
        Replay leftReplay = Replay.read(saves, leftPath);
        Replay rightReplay = Replay.read(saves, rightPath);
        Game left = new Game(worlds.get(), null);
        Game right = new Game(worlds.get(), null);
        Optional<ReplayDifference> difference = leftReplay.compare(rightReplay, left.world);
        long tick = difference.map(ReplayDifference::tick).orElse(Long.MAX_VALUE / 2);
        left.file = new OpenFile(left, saves, leftPath, leftReplay);
        left.file.keepAround(tick);
        right.file = new OpenFile(right, saves, rightPath, rightReplay);
        right.file.keepAround(tick);
        return new Api(List.of(left, right), difference.orElse(null));
    }
}
