package dev.offstage.benchmarks.report;

import static dev.offstage.benchmarks.report.Ratios.MEGABYTE;
import static dev.offstage.benchmarks.report.Row.number;
import static dev.offstage.benchmarks.scene.LongSession.TICKS_PER_MINUTE;

import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.benchmarks.scene.LongSession;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The rows on history by running again. They are about the slowest moments of one long session, so they are timed step by
 * step in this JVM, collections included, and not by JMH.
 */
final class RunAgainRows {
    private static final int ROOMS = 1000;

    /** The games with and without history take turns of so many ticks, so that both meet the same machine. */
    private static final int TURN = 1200;

    private RunAgainRows() {}

    static List<Row> measure(boolean quick, Figure physicsTick) {
        int minutes = quick ? 2 : 10;
        LongSession recorded = new LongSession(ROOMS, true, System::nanoTime);
        LongSession plain = new LongSession(ROOMS, false, System::nanoTime);
        Heap.collect();
        LongStream.Builder with = LongStream.builder();
        LongStream.Builder without = LongStream.builder();
        for (int done = 0; done < minutes * TICKS_PER_MINUTE; done += TURN) {
            Arrays.stream(recorded.play(TURN)).forEach(with);
            Arrays.stream(plain.play(TURN)).forEach(without);
        }
        if (recorded.digest() != plain.digest() || recorded.timeline().oldest() != 0) {
            throw new IllegalStateException("History changed the game, or did not keep all of it");
        }
        long[] live = with.build().toArray();
        long[] bare = without.build().toArray();
        double megabytes = recorded.timeline().bytes() / MEGABYTE;
        long[] frames = recorded.holdRewind(quick ? TICKS_PER_MINUTE / 4 : TICKS_PER_MINUTE);
        double megabytesRewinding = recorded.timeline().bytes() / MEGABYTE;
        long[] lettingGo = recorded.letGo();
        long[] seeks = recorded.seek(quick ? 10 : 40);
        long[] moves = LongStream.concat(Arrays.stream(lettingGo), Arrays.stream(seeks))
                .toArray();
        return List.of(
                new Row(
                        "History by running again (MB a minute)",
                        Figure.exactly(megabytes / minutes),
                        4,
                        false,
                        number(megabytes) + " MB, and " + number(megabytesRewinding) + " while rewinding"),
                Ratios.costs("A tick with that history, against without", mean(live), mean(bare), 1.5),
                slowest("The worst live tick", live, physicsTick, 2, "without history " + micros(bare, 1)),
                slowest("The worst frame of held rewind", frames, physicsTick, 1, "the median " + micros(frames, 0.5)),
                slowest(
                        "Letting go, or the worst seek to anywhere",
                        moves,
                        physicsTick,
                        40,
                        "letting go " + micros(lettingGo, 1) + "; the median seek " + micros(seeks, 0.5)));
    }

    private static Row slowest(String name, long[] nanos, Figure physicsTick, double target, String more) {
        Row row = Ratios.costs(
                name + ", against a PHYSICS tick", Figure.exactly(quantile(nanos, 1)), physicsTick, target);
        return new Row(row.name(), row.measured(), target, false, row.basis() + "; " + more);
    }

    private static Figure mean(long[] nanos) {
        return Figure.exactly(Arrays.stream(nanos).average().orElseThrow() / 1000);
    }

    /** In microseconds. */
    private static double quantile(long[] nanos, double share) {
        return Arrays.stream(nanos).sorted().toArray()[(int) Math.ceil(share * nanos.length) - 1] / 1000.0;
    }

    private static String micros(long[] nanos, double share) {
        return number(quantile(nanos, share)) + " us";
    }
}
