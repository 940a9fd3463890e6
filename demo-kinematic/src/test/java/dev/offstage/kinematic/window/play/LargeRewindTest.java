package dev.offstage.kinematic.window.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.ObjectPlan;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.RoomPlan;
import dev.offstage.kinematic.plan.Shape;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Command;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In a large world, a session rewinds and logs only the rooms that the player looks at. */
class LargeRewindTest {
    private static Session play(Path folder, ObjectPlan... more) {
        List<ObjectPlan> objects =
                new ArrayList<>(List.of(new ObjectPlan(1, Shape.square(50, 200, 32), Part.Machine.of("-> 1 ore"))));
        objects.addAll(List.of(more));
        RoomPlan[] rooms = IntStream.range(0, 201)
                .mapToObj(i -> new RoomPlan("r" + i, new Box(400 * i, 0, 400, 400), 0, false, objects))
                .toArray(RoomPlan[]::new);
        Session session = new Session(WorldPlan.of(rooms), folder.resolve("quick.sav"));
        session.apply(new Command.Run(200));
        session.apply(new Command.Focus("r7"));
        session.apply(new Command.Run(200));
        return session;
    }

    private static List<String> happenings(Session session, String room) {
        List<String> events = new ArrayList<>();
        Game game = session.game();
        game.logbook()
                .happenings()
                .forEach(game.room(room), 1, 400, event -> events.add(event.tick() + " " + event.kind()));
        return events;
    }

    @Test
    void aHeldRewindTakesTheViewBackAndLeavesTheOtherRoomsUntilItEnds(@TempDir Path folder) {
        Session session = play(folder);
        Game game = session.game();
        session.selection().showpieceOf(session.room());
        session.transport().togglePause();
        session.transport().rewind(true);

        while (game.tick() > 100) {
            session.advance(1 / 60.0);
            session.selection().entity();
            assertThat(session.isRewoundInPart()).isEqualTo(game.tick() < 400);
            assertThat(game.focus()).isEqualTo(game.tick() > 200 ? "r7" : "r0");
        }
        session.transport().rewind(false);
        for (int frame = 0; frame < 30; frame++) {
            session.advance(1 / 60.0);
        }

        assertThat(session.isRewoundInPart()).isFalse();
        Game straight = Game.builder(game.plan()).build();
        straight.apply(new Command.Run((int) game.tick()));
        assertThat(game.digest()).isEqualTo(straight.digest());
    }

    @Test
    void theGoalsRateGoesBackWithAHeldRewind(@TempDir Path folder) {
        Session session = play(folder, new ObjectPlan(2, Shape.square(200, 100, 150), Part.Machine.of("1 ore ->")));
        session.advance(0);
        assertThat(session.goal().perMinute()).isPositive();

        session.transport().rewind(true);
        while (session.game().tick() > 290) {
            session.advance(1 / 60.0);
        }

        assertThat(session.isRewoundInPart()).isTrue();
        assertThat(session.goal().perMinute()).isZero();
    }

    @Test
    void aRoomThatNobodyWatchedHasItsLaunchesLoggedOnceItsPastIsShown(@TempDir Path folder) {
        Session session = play(folder);
        assertThat(happenings(session, "r3")).isEmpty();
        List<String> launches = new ArrayList<>(happenings(session, "r0"));
        launches.addAll(happenings(session, "r7"));
        launches.removeIf(event -> !event.endsWith("LAUNCHED"));

        session.apply(new Command.Focus("r3"));
        session.transport().step(-150);
        session.advance(0);

        assertThat(happenings(session, "r3"))
                .filteredOn(event -> event.endsWith("LAUNCHED"))
                .isNotEmpty()
                .isEqualTo(launches);
    }
}
