package dev.offstage.kinematic.cli;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.verify.RandomPlayer;
import dev.offstage.kinematic.verify.Verifier;
import java.time.Duration;
import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code verify}. */
@CommandLine.Command(
        name = "verify",
        footer = Help.VERIFY,
        description = "Compares random play against an all-real run, on all cores.")
final class VerifyCommand extends Subcommand {
    private static final int TICKS_PER_SCRIPT = 1000;
    private static final Duration BETWEEN_PROGRESS_LINES = Duration.ofSeconds(5);

    private final Function<WorldPlan, Game.Builder> games;

    @Mixin
    private WorldArgument world = new WorldArgument();

    @Option(names = "--scripts", paramLabel = "N", description = "Random scripts of 1,000 ticks or more. Default: 100.")
    private int scripts = 100;

    @Option(names = "--seed", paramLabel = "S", description = "The same seed gives the same scripts. Default: 0.")
    private long seed;

    VerifyCommand() {
        this(Game::builder);
    }

    /** For a game that is wrong on purpose. */
    VerifyCommand(Function<WorldPlan, Game.Builder> games) {
        this.games = games;
    }

    @Override
    public Integer call() {
        Numbers.require("--scripts", scripts, 1, Integer.MAX_VALUE);
        WorldPlan plan = world.read(err()).plan();
        Verifier verifier = new Verifier(() -> games.apply(plan));
        long start = System.nanoTime();
        AtomicLong ticks = new AtomicLong();
        Optional<Verifier.Failure> failure;
        try (ProgressBar progress = new ProgressBar(err(), scripts, "scripts").orLinesEvery(BETWEEN_PROGRESS_LINES)) {
            failure = firstFailure(index -> {
                long scriptSeed = new SplittableRandom(seed).nextLong() + index;
                Script script = RandomPlayer.script(plan, scriptSeed, TICKS_PER_SCRIPT);
                Optional<Verifier.Failure> found = verifier.check(script);
                ticks.addAndGet(script.ticks());
                progress.advance();
                return found;
            });
        } catch (BadInputException e) {
            throw e.at(world);
        }
        if (failure.isEmpty()) {
            out().println(String.format(
                    Locale.ROOT,
                    "No divergence in %s (%s, seed %d, %.1f s).",
                    Table.count(scripts, "script"),
                    Table.count(ticks.get(), "tick"),
                    seed,
                    (System.nanoTime() - start) / 1e9));
            return Main.DONE;
        }
        err().println("Found a divergence. Looking for the shortest script that shows it.");
        print(verifier.shrink(failure.get()));
        return Main.DIVERGED;
    }

    /** The failure of the lowest index, however the threads interleave. Higher indexes are not started after it. */
    private Optional<Verifier.Failure> firstFailure(IntFunction<Optional<Verifier.Failure>> attempt) {
        SortedMap<Long, Verifier.Failure> failures = Collections.synchronizedSortedMap(new TreeMap<>());
        AtomicLong next = new AtomicLong();
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(worker -> {
                    while (failures.isEmpty()) {
                        long index = next.getAndIncrement();
                        if (index >= scripts) {
                            return;
                        }
                        try {
                            attempt.apply((int) index).ifPresent(failure -> failures.put(index, failure));
                        } catch (RuntimeException e) {
                            next.set(scripts); // or the other threads would play all the rest before it is thrown
                            throw e instanceof BadInputException bad ? bad.at("script " + (index + 1)) : e;
                        }
                    }
                });
        return failures.values().stream().findFirst();
    }

    /** All of it is a script, so the output can be saved and replayed as it is. */
    private void print(Verifier.Failure failure) {
        failure.report().lines().forEach(line -> out().println("# " + line));
        out().println("# Save this, and compare `run --script FILE` with and without `--fidelity real`.");
        out().print(failure.script());
    }
}
