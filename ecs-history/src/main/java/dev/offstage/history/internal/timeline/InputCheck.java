package dev.offstage.history.internal.timeline;

import com.artemis.World;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.Diff;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputRunner;
import dev.offstage.core.internal.input.Resimulation;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the direct edits that dense history has recorded as part of a tick, by resimulating the input and comparing each
 * record. Only a rollback needs to know, and each tick is checked once, so a game that never rolls back pays nothing.
 */
final class InputCheck implements Attachment {
    /** A record that its input does not lead to. */
    record Miss(long tick, String difference) {}

    private final World world;
    private final PastReader past;
    private final Line line;
    private final StateEngine engine;
    private final Resimulation resimulation;
    private final LongSupplier replacements;
    /** The input is known to lead from the first of these records to the second, unless the line has been replaced. */
    private long trustedFrom;

    private long trustedTo = Long.MIN_VALUE;
    private long replacementsThen;

    /** @param replacements grows whenever the line's end is replaced other than by recording */
    InputCheck(Kernel kernel, Line line, PastReader past, LongSupplier replacements) {
        this.line = line;
        this.past = past;
        this.replacements = replacements;
        world = kernel.entities().world();
        engine = kernel.engine();
        resimulation = kernel.resimulation();
    }

    /** The first such record after a kept tick, or null. The world stays as it is. */
    @Nullable
    Miss findMissAfter(long base) {
        long from = isTrustedFrom(base) ? line.ticks().beside(trustedTo, 0) : base;
        long newest = line.ticks().newest();
        if (from == newest) {
            return null;
        }
        FrozenImage start = past.imageAt(from);
        List<Miss> misses = new ArrayList<>(1);
        resimulation.discardBeforeMove(() -> {
            engine.restore(start);
            InputRunner runner = line.runnerBetween(from, newest, world::process);
            for (long tick = from; tick < newest && misses.isEmpty(); ) {
                tick = line.ticks().beside(tick, 1);
                runner.runTo(tick);
                String difference =
                        Diff.firstOfRuns(engine.model(), past.imageAt(tick), engine.keyframe(), false, table -> "");
                if (difference != null) {
                    misses.add(new Miss(tick, difference));
                }
            }
        });
        return misses.isEmpty() ? null : misses.get(0);
    }

    private boolean isTrustedFrom(long tick) {
        return replacementsThen == replacements.getAsLong() && trustedFrom <= tick && tick <= trustedTo;
    }

    /** Notes that a rollback has made all records after a tick. */
    void trust(long base) {
        trustedFrom = isTrustedFrom(base) ? trustedFrom : base;
        trustedTo = line.ticks().newest();
        replacementsThen = replacements.getAsLong();
    }

    @Override
    public void recorded(long previous, long tick) {
        trustedTo = Math.min(trustedTo, tick > previous ? previous : previous - 1);
    }

    @Override
    public void moved(long tick) {}

    @Override
    public void evicted(long oldest) {}

    @Override
    public void cleared() {}

    @Override
    public long bytes() {
        return 0;
    }
}
