package dev.offstage.benchmarks.scene;

import dev.offstage.history.History;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.Playhead;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/** The busy factory, played for minutes with an edit every four seconds. Each method gives the time of each of its steps. */
public final class LongSession {
    public static final int TICKS_PER_MINUTE = 3600;

    private static final int TICKS_PER_EDIT = 240;
    private static final long BUDGET = 128 << 20;

    private final Game game;
    private final LongSupplier clock;
    private int edits;

    /** @param clock in nanoseconds */
    public LongSession(int rooms, boolean history, LongSupplier clock) {
        this.clock = clock;
        Game.Builder builder = Game.builder(Factory.BUSY.plan(rooms, 0));
        if (history) {
            builder.with(world ->
                    world.with(History.builder().runAgain().maxBytes(BUDGET).build()));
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
            game.step();
        });
    }

    /** Draws a mirror in one room after another, and takes it away again. */
    private void edit() {
        String room = game.plan()
                .rooms()
                .get(edits / 2 * 7 % game.plan().rooms().size())
                .name();
        game.apply(
                edits++ % 2 == 0
                        ? new Command.PlaceLine(room, true, new Point(2, 2), new Point(9, 3))
                        : new Command.Remove(new ObjectName(room, "-1")));
    }

    /** Frames of a sixtieth of a second with the rewind key held, from the present, with a listener for the events. */
    public long[] holdRewind(int frames) {
        Playhead playhead = Playhead.builder(timeline()).tick(game::step).build();
        int watched = game.room(game.plan().rooms().get(0).name());
        game.logbook().happenings().listen(playhead, room -> room == watched, (event, forward) -> {});
        playhead.seek((double) timeline().newest());
        playhead.holdRewind(true);
        return time(frames, () -> playhead.update(1 / 60.0));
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
