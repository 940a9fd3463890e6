package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.CountdownFactory;
import dev.offstage.benchmarks.scene.EntityFactory;
import dev.offstage.benchmarks.scene.Factory;
import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.benchmarks.scene.PlainFactory;
import dev.offstage.benchmarks.scene.SteppedFactory;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Detail;
import java.util.Locale;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One tick of a factory. */
@SuppressWarnings("NullAway.Init")
public class TickBenchmark extends Defaults {
    /** A factory, how it is run, and how many rooms it has if not 1,000. One room is real, but in {@code physics} and {@code abstract}. */
    @Param({
        "busy offstage",
        "busy physics",
        "busy countdown",
        "busy stepped",
        "busy entities",
        "busy abstract 50",
        "busy countdown 50",
        "slow offstage",
        "slow countdown",
        "spread offstage",
        "spread physics",
        "doors offstage",
        "doors physics",
        "busy offstage 10000",
        "busy offstage 1000+9000"
    })
    public String scene;

    private Runnable tick;

    @Setup
    public void build() {
        String[] words = scene.split(" ", -1);
        Factory factory = Factory.valueOf(words[0].toUpperCase(Locale.ROOT));
        String[] sizes = (words.length > 2 ? words[2] + "+0" : "1000+0").split("\\+", -1);
        int rooms = Integer.parseInt(sizes[0]);
        int idle = Integer.parseInt(sizes[1]);
        tick = switch (words[1]) {
            case "offstage" -> factory.warm(rooms, idle, Detail.AUTO, false)::step;
            case "physics" -> factory.warm(rooms, idle, Detail.PHYSICS, false)::step;
            case "abstract" -> factory.warm(rooms, idle, Detail.ABSTRACT, false)::step;
            case "entities" -> {
                EntityFactory entities = new EntityFactory(
                        Game.builder(factory.plan(rooms, idle)).build());
                entities.run(factory.warmUpTicks);
                yield () -> entities.run(1);
            }
            case "countdown" ->
                warm(
                        factory,
                        new CountdownFactory(
                                Game.builder(factory.plan(rooms, idle)).build()));
            case "stepped" ->
                warm(
                        factory,
                        new SteppedFactory(
                                Game.builder(factory.plan(rooms, idle)).build()));
            default -> throw new IllegalArgumentException("No way to run a factory is called " + words[1]);
        };
        Heap.collect();
    }

    private static Runnable warm(Factory factory, PlainFactory plain) {
        plain.run(factory.warmUpTicks);
        return () -> plain.run(1);
    }

    @Benchmark
    public void tick() {
        tick.run();
    }
}
