package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.ObjectName;
import dev.offstage.kinematic.plan.Point;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Doing something to a room of the busy factory, together with the next tick, which does the work that was put off. */
@BenchmarkMode(Mode.SampleTime)
@SuppressWarnings("NullAway.Init")
public class RoomBenchmark extends Defaults {
    private static final int ROOMS = 1000;

    /** A visit enters one room and leaves another. An edit builds or removes a mirror in an abstract room. */
    @Param({"nothing", "visit", "edit"})
    public String action;

    private Game game;
    private int count;

    @Setup
    public void build() {
        game = Factory.BUSY.warm(ROOMS, 0, Detail.AUTO, false);
        Heap.collect();
    }

    @Benchmark
    public void actAndTick() {
        String room = game.plan().rooms().get(count * 7 % ROOMS).name();
        int round = count++ / ROOMS;
        if (action.equals("visit")) {
            game.apply(new Command.Focus(room));
        } else if (action.equals("edit")) {
            game.apply(
                    round % 2 == 0
                            ? new Command.PlaceLine(room, true, new Point(2, 2), new Point(9, 3 + round))
                            : new Command.Remove(new ObjectName(room, Integer.toString(-1 - round / 2))));
        }
        game.step();
    }
}
