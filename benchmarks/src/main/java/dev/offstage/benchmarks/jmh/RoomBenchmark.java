package dev.offstage.benchmarks.jmh;

import com.artemis.utils.IntBag;
import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/**
 * Doing something to a room of the busy factory, between untimed ticks. What the library puts off until the next tick is
 * timed too: a visit asks where every body is, and an edit follows every flight to its next contact.
 */
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init")
public class RoomBenchmark extends Defaults {
    private static final int ROOMS = 1000;

    /** A visit enters one room and leaves another. An edit builds or removes a mirror in an abstract room. */
    @Param({"visit", "edit"})
    public String action;

    private final IntBag flights = new IntBag();
    private final Body body = new Body();
    private Game game;
    private int count;

    @Setup
    public void build() {
        game = Factory.BUSY.warm(ROOMS, 0, Detail.AUTO, false);
        Heap.collect();
    }

    @Setup(Level.Invocation)
    public void tick() {
        game.step();
    }

    @Benchmark
    public int act() {
        String room = game.plan().rooms().get(count * 7 % ROOMS).name();
        int round = count++ / ROOMS;
        if (action.equals("visit")) {
            game.apply(new Command.Focus(room));
        } else {
            game.apply(
                    round % 2 == 0
                            ? new Command.PlaceLine(room, true, new Point(2, 2), new Point(9, 3 + round))
                            : new Command.Remove(new ObjectName(room, Integer.toString(-1 - round / 2))));
        }
        int entity = game.room(room);
        int ticks = 0;
        game.flights().in(entity, flights);
        for (int i = 0; i < flights.size() && action.equals("visit"); i++) {
            game.flights().body(flights.get(i), body);
        }
        for (int i = 0; i < flights.size() && action.equals("edit"); i++) {
            ticks += game.flights()
                    .predict(entity, game.flights().body(flights.get(i), body), 256)
                    .ticks();
        }
        return ticks;
    }
}
