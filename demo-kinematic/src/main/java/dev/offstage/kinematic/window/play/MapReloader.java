package dev.offstage.kinematic.window.play;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies the maps that are saved in Tiled during play, as edits. */
public final class MapReloader {
    private static final String NOT_RELOADED = "The map was not reloaded: ";

    private final Game game;
    private final Notices notices;
    private final Consumer<Runnable> asEdit;
    private @Nullable Path worldFile;
    private MapWatcher watcher = new MapWatcher(List.of());

    MapReloader(Game game, Notices notices, Consumer<Runnable> asEdit) {
        this.game = game;
        this.notices = notices;
        this.asEdit = asEdit;
    }

    /** Applies the maps as they were last read, to a past that had an earlier version of them. */
    public void applyAgain() {
        notices.attempt(NOT_RELOADED, () -> apply(game.plan()));
    }

    void watch(Path file, TiledWorld world) {
        worldFile = file;
        watcher = new MapWatcher(world.files());
    }

    /** Starts new games that follow these maps, and catch up with what is saved in Tiled meanwhile. It holds no game. */
    Supplier<Session> newGames(NewSessions sessions) {
        WorldPlan own = game.ownPlan();
        WorldPlan plan = own == null ? game.plan() : own;
        Path file = worldFile;
        MapWatcher watching = watcher;
        return () -> {
            Session session = new Session(plan, sessions.saveFile());
            if (own == null) {
                session.game().forgetMaps();
            }
            session.maps().worldFile = file;
            session.maps().watcher = watching;
            return session;
        };
    }

    void advance(double seconds) {
        Path file = worldFile;
        if (file != null && watcher.poll(seconds)) {
            notices.attempt(NOT_RELOADED, () -> reload(file));
        }
    }

    private void reload(Path file) {
        // Even after a failure: the file to be repaired may be one that the world did not have before.
        TiledWorld edited = TiledWorld.read(file, tried -> watcher = new MapWatcher(tried));
        apply(edited.plan());
        if (!edited.warnings().isEmpty()) {
            notices.complain(Notices.brief(edited.warnings()));
        }
    }

    private void apply(WorldPlan plan) {
        List<String> changes = new ArrayList<>();
        asEdit.accept(() -> changes.addAll(game.reload(plan)));
        notices.withdraw(NOT_RELOADED);
        notices.tell(
                "Map reloaded: " + (changes.isEmpty() ? "nothing in the factory has changed" : Notices.brief(changes)));
    }
}
