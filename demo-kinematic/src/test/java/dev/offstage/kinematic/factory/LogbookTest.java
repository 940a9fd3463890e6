package dev.offstage.kinematic.factory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.history.playback.Event;
import dev.offstage.history.playback.EventLog;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogbookTest {
    @Test
    void abstractRoomsLogWhatRealOnesDo() {
        List<Event<Happening>> real = events(after(Detail.REAL));

        assertThat(events(after(Detail.ABSTRACT))).isEqualTo(real);
        assertThat(real)
                .extracting(Event::kind)
                .contains(
                        Happening.LAUNCHED,
                        Happening.DELIVERED,
                        Happening.SPLATTED,
                        Happening.TELEPORTED,
                        Happening.CROSSED);
    }

    @Test
    void aRewindIntoASleepDoesNotHeapItsEventsOnTheNextTick() {
        Game game = Game.builder(TiledWorld.builtIn().plan()).unlimitedHistory().build();
        game.apply(new Command.Sleep(400));
        game.apply(new Command.Rewind(100));
        long launchedBefore = launched(game);

        game.apply(new Command.Run(1));

        assertThat(events(game))
                .filteredOn(event -> event.kind() == Happening.LAUNCHED)
                .hasSize((int) (launched(game) - launchedBefore));
    }

    @Test
    void everyLaunchIsLoggedOnceThoughTicksAreRunAgain() {
        Game game = after(Detail.AUTO);
        game.apply(new Command.Rewind(200));
        game.apply(new Command.Run(100));

        assertThat(events(game).stream()
                        .filter(event -> event.kind() == Happening.LAUNCHED)
                        .count())
                .isEqualTo(launched(game));
    }

    private static long launched(Game game) {
        return game.counts().values().stream().mapToLong(Counts::produced).sum();
    }

    private static Game after(Detail detail) {
        Game game = Game.builder(TiledWorld.builtIn().plan())
                .detail(detail)
                .history(true)
                .build();
        game.apply(new Command.Run(600));
        return game;
    }

    private static List<Event<Happening>> events(Game game) {
        List<Event<Happening>> events = new ArrayList<>();
        game.logbook().happenings().forEach(EventLog.EVERY_CHANNEL, 0, game.tick(), events::add);
        game.logbook().traffic().forEach(EventLog.EVERY_CHANNEL, 0, game.tick(), events::add);
        return events;
    }
}
