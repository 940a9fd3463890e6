package dev.offstage.benchmarks.report;

import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.runner.RunnerException;

/** The ticks that rows of several groups are set against. Each is measured once, so it has one value in a report. */
final class Yardsticks {
    static final String PHYSICS = "busy physics";
    static final String ABSTRACT = "busy offstage";

    private final boolean quick;
    private final Map<String, Figure> ticks = new HashMap<>();

    Yardsticks(boolean quick) {
        this.quick = quick;
    }

    /** Takes a scene's tick from the group that timed it first, and returns the value that holds for this report. */
    Figure offer(String scene, Figure tick) {
        return ticks.computeIfAbsent(scene, unused -> tick);
    }

    /** The tick of a scene, which is timed now unless an earlier group has done so. */
    Figure tick(String scene) throws RunnerException {
        Figure known = ticks.get(scene);
        return known != null
                ? known
                : offer(
                        scene,
                        new Timings(quick, 1, Timings.Run.each("Tick.tick", "scene", scene))
                                .mean("Tick.tick " + scene));
    }
}
