package dev.offstage.benchmarks.scene;

import com.artemis.utils.IntBag;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The busy factory, played for minutes with an edit every four seconds and a move to another room every ten. Each method returns the time of each of its steps. */
public final class LongSession {
    public static final int TICKS_PER_MINUTE = 3600;

    private static final int TICKS_PER_EDIT = 240;
    private static final int TICKS_PER_ROOM = 600;
    private static final long BUDGET = 128 << 20;

    private final Game game;
    private final LongSupplier clock;
    private final IntBag flights = new IntBag();
    private final Body body = new Body();
    private @Nullable Playhead playhead;
    private int edits;

    /** @param clock in nanoseconds */
    public LongSession(int rooms, boolean history, LongSupplier clock) {
        this.clock = clock;
        Game.Builder builder = Game.builder(Factory.BUSY.plan(rooms, 0));
        if (history) {
            builder.with(world -> world.with(
                    History.builder().rewindWatchedRooms().maxBytes(BUDGET).build()));
        }
        game = builder.build();
        game.apply(new Command.Run(Factory.BUSY.warmUpTicks));
    }

    public Timeline timeline() {
        return game.timeline();
    }

    public long digest() {
        return game.digest();
    }

    /** Live ticks, each with its record and with any edit before it. */
    public long[] play(int ticks) {
        return time(ticks, () -> {
            if (game.tick() % TICKS_PER_EDIT == 0) {
                edit();
            }
            if (game.tick() % TICKS_PER_ROOM == 0) {
                game.apply(new Command.Focus(roomName(game.tick() / TICKS_PER_ROOM * 13)));
            }
            game.step();
        });
    }

    private String roomName(long number) {
        return game.plan()
                .rooms()
                .get((int) (number % game.plan().rooms().size()))
                .name();
    }

    /** Draws a mirror in one room after another, and takes it away again. */
    private void edit() {
        String room = roomName(edits / 2 * 7L);
        game.apply(
                edits++ % 2 == 0
                        ? new Command.PlaceLine(room, true, new Point(2, 2), new Point(9, 3))
                        : new Command.Remove(new ObjectName(room, "-1")));
    }

    private Playhead playhead() {
        if (playhead == null) {
            playhead = Playhead.builder(timeline()).tick(game::step).build();
            game.logbook()
                    .happenings()
                    .listen(playhead, room -> room == game.rooms().focused()[0], (event, forward) -> {});
        }
        return playhead;
    }

    /** Frames of a sixtieth of a second with the rewind key held. Each also finds every resource in the room on show. */
    public long[] holdRewind(int frames) {
        playhead().setPaused(true);
        playhead().holdRewind(true);
        return time(frames, () -> {
            playhead().update(1 / 60.0);
            game.followRewind();
            game.flights().in(game.rooms().focused()[0], flights);
            for (int i = 0; i < flights.size(); i++) {
                game.flights().body(flights.get(i), body);
            }
        });
    }

    /** The frames from letting go of the key until the rewind has stopped, and the whole world is at its tick. */
    public long[] letGo() {
        playhead().holdRewind(false);
        return time(30, () -> playhead().update(1 / 60.0));
    }

    /** Seeks to ticks all over the session. */
    public long[] seek(int times) {
        SplittableRandom random = new SplittableRandom(1);
        Timeline timeline = timeline();
        return time(times, () -> timeline.seek(random.nextLong(timeline.oldest(), timeline.newest())));
    }

    private long[] time(int times, Runnable step) {
        long[] nanos = new long[times];
        for (int i = 0; i < times; i++) {
            long start = clock.getAsLong();
            step.run();
            nanos[i] = clock.getAsLong() - start;
        }
        return nanos;
    }
}
