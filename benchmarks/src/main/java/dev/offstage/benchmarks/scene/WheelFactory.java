package dev.offstage.benchmarks.scene;

import dev.offstage.kinematic.factory.Game;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.Stream;

/** A timing wheel of ints, in which an event is a machine's number. Little can be quicker, so this is the limit. */
public final class WheelFactory extends HandFactory {
    private final IntArrayList[] arrivals = wheelFor(flightTicks);
    private final IntArrayList[] workDone = wheelFor(workTicks);
    private int now;

    public WheelFactory(Game game) {
        super(game);
        start();
    }

    /** A lap is a power of two, and longer than any of the delays. */
    private static IntArrayList[] wheelFor(int[] delays) {
        int lap = 2 * Integer.highestOneBit(Arrays.stream(delays).max().orElse(0) | 1);
        return Stream.generate(IntArrayList::new).limit(lap).toArray(IntArrayList[]::new);
    }

    @Override
    void tick() {
        now++;
        IntArrayList landing = after(0, arrivals);
        for (int i = 0; i < landing.size(); i++) {
            arrive(landing.getInt(i));
        }
        landing.clear();
        IntArrayList done = after(0, workDone);
        for (int i = 0; i < done.size(); i++) {
            finish(done.getInt(i));
        }
        done.clear();
    }

    @Override
    void beginWork(int machine) {
        after(workTicks[machine], workDone).add(machine);
    }

    @Override
    void launch(int machine) {
        after(flightTicks[machine], arrivals).add(machine);
    }

    private IntArrayList after(int ticks, IntArrayList[] wheel) {
        return wheel[(now + ticks) & (wheel.length - 1)];
    }
}
