package dev.offstage.benchmarks.jmh;

import dev.offstage.benchmarks.scene.Heap;
import dev.offstage.benchmarks.scene.Searches;
import java.util.function.LongSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One order or question to a walker, or one edit under many. */
@SuppressWarnings("NullAway.Init")
public class SearchBenchmark extends Defaults {
    /** 20,164 rooms. */
    private static final int SIDE = 142;

    @Param({
        "next door",
        "locked hut",
        "shut border",
        "open floor",
        "walled in",
        "first walk",
        "plain",
        "10 doors",
        "100 doors",
        "nearest",
        "to the nearest"
    })
    public String scene;

    private LongSupplier work;

    @Setup
    public void build() {
        work = switch (scene) {
            case "next door" -> Searches.nextDoor(SIDE);
            case "locked hut" -> Searches.lockedHut(SIDE);
            case "shut border" -> Searches.shutBorder(SIDE);
            case "open floor" -> Searches.onOneFloor(false);
            case "walled in" -> Searches.onOneFloor(true);
            case "first walk" -> Searches.firstWalk(SIDE);
            case "plain" -> Searches.plainSearch(SIDE);
            case "10 doors" -> Searches.tileEdit(10);
            case "100 doors" -> Searches.tileEdit(100);
            case "nearest" -> Searches.stalls(true);
            case "to the nearest" -> Searches.stalls(false);
            default -> throw new IllegalArgumentException("There is no scene named " + scene + ".");
        };
        Heap.collect();
    }

    @Benchmark
    public long run() {
        return work.getAsLong();
    }
}
