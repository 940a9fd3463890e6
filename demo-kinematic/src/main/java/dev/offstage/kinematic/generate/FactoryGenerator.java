package dev.offstage.kinematic.generate;

import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.plan.Box;
import dev.offstage.kinematic.plan.WorldPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A grid of busy rooms, no two alike, each with 20 machines and 20 obstacles. Every product reaches a machine that
 * wants it. A room launches about 0.3 resources a tick and has about 30 in the air.
 */
public final class FactoryGenerator {
    static final int WIDTH = 960;
    static final int HEIGHT = 544;

    private FactoryGenerator() {}

    /** The same factory for the same arguments, on every machine. */
    public static WorldPlan generate(int rooms, long seed) {
        Numbers.require("the number of rooms", rooms, 1, Limits.ROOMS);
        int columns = (int) Math.ceil(Math.sqrt(rooms));
        SplittableRandom random = new SplittableRandom(seed);
        List<RoomDraft> drafts = new ArrayList<>();
        for (int i = 0; i < rooms; i++) {
            int row = i / columns;
            Box bounds = new Box(i % columns * (double) WIDTH, row * (double) HEIGHT, WIDTH, HEIGHT);
            drafts.add(new RoomDraft("room" + (i + 1), bounds, random.split()));
        }
        for (int i = 0; i < rooms; i++) {
            drafts.get(i).connect(drafts.get((i + 1) % rooms));
        }
        return new WorldPlan(drafts.parallelStream().map(RoomDraft::finish).toList());
    }
}
