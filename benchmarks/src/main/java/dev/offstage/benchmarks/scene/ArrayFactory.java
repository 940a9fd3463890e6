package dev.offstage.benchmarks.scene;

import dev.offstage.kinematic.factory.Game;
import java.util.Arrays;

/** Countdowns in plain arrays: every machine and every resource is counted down on every tick. */
public final class ArrayFactory extends HandFactory {
    /** For each machine, or 0 while it waits. */
    private final int[] workLeft = new int[workTicks.length];

    // The resources in the air, side by side.
    private int[] sources = new int[1024];
    private int[] flightLeft = new int[1024];
    private int flying;

    /** Whether this tick's machines have yet to count down. */
    private boolean arriving;

    public ArrayFactory(Game game) {
        super(game);
        start();
    }

    @Override
    void tick() {
        arriving = true;
        int[] inAir = flightLeft;
        for (int i = flying - 1; i >= 0; i--) {
            if (--inAir[i] == 0) {
                land(i);
            }
        }
        arriving = false;
        int[] atWork = workLeft;
        for (int machine = 0; machine < atWork.length; machine++) {
            int left = atWork[machine];
            atWork[machine] =
                    left - (-left >>> 31); // Stops at zero without a branch, which would often be mispredicted.
            if (left == 1) {
                finish(machine);
            }
        }
    }

    private void land(int index) {
        arrive(sources[index]);
        flying--;
        sources[index] = sources[flying];
        flightLeft[index] = flightLeft[flying];
    }

    @Override
    void beginWork(int machine) {
        workLeft[machine] = workTicks[machine] + (arriving ? 1 : 0);
    }

    @Override
    void launch(int machine) {
        if (flying == sources.length) {
            sources = Arrays.copyOf(sources, 2 * flying);
            flightLeft = Arrays.copyOf(flightLeft, 2 * flying);
        }
        sources[flying] = machine;
        flightLeft[flying++] = flightTicks[machine];
    }
}
