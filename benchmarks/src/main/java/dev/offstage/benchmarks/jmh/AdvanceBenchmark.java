package dev.offstage.benchmarks.jmh;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.core.Advance;
import dev.offstage.core.Alarm;
import dev.offstage.core.Core;
import dev.offstage.core.Simulation;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.script.Detail;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Jumping over idle ticks, against running them. */
public class AdvanceBenchmark extends Defaults {
    private static final int MINUTE = 60 * 60;
    public static final int EIGHT_HOURS = 8 * 60 * MINUTE;
    private static final long YEAR = 365L * 24 * 60 * MINUTE;
    private static final int ALARMS = 1000;

    /** A world with nothing but alarms, which do nothing but count. */
    @State(Scope.Thread)
    public static class Clocks {
        final World world =
                new World(new WorldConfigurationBuilder().with(new Core()).build());
        final Simulation simulation = world.getSystem(Simulation.class);
        final int[] entities = IntStream.generate(world::create).limit(ALARMS).toArray();
        long rung;
        final Alarm alarm = simulation.alarm("bell", entity -> rung++);

        void setEvery(long ticks) {
            for (int i = 0; i < ALARMS; i++) {
                alarm.set(entities[i], simulation.tick() + (i + 1) * ticks);
            }
        }
    }

    /** Twenty rooms whose recipes take from 10 to 60 seconds, none of them real. */
    @State(Scope.Thread)
    public static class Night {
        final Game game = Factory.SLOW.warm(20, 0, Detail.ABSTRACT, false);
    }

    @Benchmark
    public Advance year(Clocks clocks) {
        clocks.setEvery(YEAR / ALARMS);
        return clocks.simulation.advance(YEAR);
    }

    /** The same alarms with no time between them: a tick for each. */
    @Benchmark
    public long ringing(Clocks clocks) {
        clocks.setEvery(1);
        for (int i = 0; i < ALARMS; i++) {
            clocks.world.process();
        }
        return clocks.rung;
    }

    @Benchmark
    public void sleeping(Night night) {
        night.game.apply(new Command.Sleep(EIGHT_HOURS));
    }

    @Benchmark
    public void ticking(Night night) {
        night.game.apply(new Command.Run(EIGHT_HOURS));
    }
}
