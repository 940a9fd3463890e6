package dev.offstage.history.internal.timeline;

import com.artemis.World;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.image.Diff;
import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.image.StateEngine;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputRunner;
import dev.offstage.core.internal.input.LostWrites;
import dev.offstage.core.internal.input.Resimulation;
import dev.offstage.history.internal.ticks.Attachment;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Moment;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the direct edits that dense history has recorded as part of a tick, by resimulating the input and comparing each
 * record. Only a rollback needs to know, or a replay that is made afterwards, so a game that has neither pays nothing.
 */
public final class InputCheck implements Attachment {
    /** A record that its input does not lead to. */
    record Miss(long tick, String difference) {}

    /** The most saves that a replay which is made afterwards may take. */
    private static final int MOST_SAVES = 256;

    /** What the last check has found written to undeclared state. */
    final LostWrites lostWrites;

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
        lostWrites = new LostWrites(kernel.engine().model());
        engine = kernel.engine();
        resimulation = kernel.resimulation();
    }

    /**
     * The first such record after a kept tick, or null. The world stays as it is.
     *
     * @param findsEveryEdit whether history gives an entry to each write, so that only one to undeclared state is in doubt
     */
    @Nullable
    Miss findMissAfter(long base, boolean findsEveryEdit) {
        long from = isTrustedFrom(base) ? line.ticks().beside(trustedTo, 0) : base;
        long newest = line.ticks().newest();
        lostWrites.clear();
        if (!findsEveryEdit) {
            return findMiss(from, newest, true, InputRunner::withoutDraws);
        }
        List<InputEntry> traces = traces(from);
        Miss miss = traces.isEmpty() ? null : findMiss(from, newest, false, InputRunner::withoutDraws);
        return miss == null ? null : new Miss(firstRecordWith(traces.get(traces.size() - 1)), miss.difference());
    }

    private long firstRecordWith(InputEntry entry) {
        boolean inOwn = line.ticks().contains(entry.tick())
                && !line.recordOf(entry.tick()).isBefore(new Moment(entry.tick(), entry));
        return line.ticks().beside(entry.tick(), inOwn ? 0 : 1);
    }

    private List<InputEntry> traces(long from) {
        List<InputEntry> entries = line.path().between(from, line.ticks().newest());
        entries.removeIf(entry -> entry.kind() != InputEntry.Kind.TRACE);
        return entries;
    }

    /** Compares each record, or only the last: history that resimulates cannot be asked for one during a run. */
    private @Nullable Miss findMiss(long from, long to, boolean dense, UnaryOperator<InputRunner> manner) {
        if (from == to) {
            return null;
        }
        FrozenImage start = past.imageAt(from);
        FrozenImage end = past.imageAt(to);
        List<Miss> misses = new ArrayList<>(1);
        resimulation.discardBeforeMove(() -> {
            engine.restore(start);
            InputRunner runner = manner.apply(line.runnerBetween(from, to, world::process));
            for (long tick = from; tick < to && misses.isEmpty(); ) {
                tick = dense ? line.ticks().beside(tick, 1) : to;
                runner.runTo(tick);
                FrozenImage rerun = engine.keyframe();
                String difference = Diff.firstOfRuns(
                        engine.model(), tick == to ? end : past.imageAt(tick), rerun, false, table -> "");
                if (difference != null) {
                    misses.add(new Miss(tick, difference));
                } else if (tick == to) {
                    lostWrites.find(rerun, end);
                }
            }
        });
        return misses.isEmpty() ? null : misses.get(0);
    }

    /**
     * The kept ticks at which a replay of the input needs a save, because of a write that has no entry which stands in the
     * way. The caller moves the world next.
     */
    public static NavigableSet<Long> ticksThatNeedASave(Kernel kernel, Recording recording) {
        InputCheck check = new InputCheck(kernel, recording.line(), recording.past(), () -> 0);
        return recording.recorder().findsEveryEdit() ? check.ticksAfterTraces() : check.ticksOffInput();
    }

    /** More traces than there may be saves come of drawing, and only their outcome is kept. */
    private NavigableSet<Long> ticksAfterTraces() {
        NavigableSet<Long> ticks = new TreeSet<>();
        traces(line.ticks().oldest()).forEach(trace -> ticks.add(firstRecordWith(trace)));
        return ticks.size() <= MOST_SAVES ? ticks : ticks.tailSet(ticks.last(), true);
    }

    private NavigableSet<Long> ticksOffInput() {
        NavigableSet<Long> ticks = new TreeSet<>();
        long newest = line.ticks().newest();
        for (long from = line.ticks().oldest(); from < newest; ) {
            long to = from;
            while (to < newest
                    && Rollback.lastUnrepeatable(
                                    line.path().between(to, line.ticks().beside(to, 1)))
                            == null) {
                to = line.ticks().beside(to, 1);
            }
            lostWrites.clear();
            Miss miss = findMiss(from, to, true, UnaryOperator.identity());
            if (miss != null && ticks.add(miss.tick()) && ticks.size() > MOST_SAVES) {
                throw new OffstageException("more than " + MOST_SAVES
                        + " of the kept ticks do not follow from their input ("
                        + miss.difference() + "). Find the cause with a SyncTest, and make changes between ticks with"
                        + " commands.");
            } else if (to == newest && !lostWrites.isEmpty()) {
                ticks.add(newest);
            }
            from = miss != null ? miss.tick() : line.ticks().beside(to, 1);
        }
        return ticks;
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
