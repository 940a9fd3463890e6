package dev.offstage.history.internal.timeline;

import static java.util.Objects.requireNonNull;

import dev.offstage.core.internal.image.FrozenImage;
import dev.offstage.core.internal.input.InputLog;
import dev.offstage.core.internal.table.Rows;
import dev.offstage.core.internal.table.Table;
import dev.offstage.history.internal.log.CopiedStates;
import dev.offstage.history.internal.log.DenseCopy;
import dev.offstage.history.internal.query.KeptTicks;
import dev.offstage.history.internal.ticks.Line;
import dev.offstage.history.internal.ticks.Ticks;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A branch, to read without switching to it: the timeline's ticks up to the fork, and then those of the futures that lead to
 * the branch, each up to where the next forks from it. It is good until the tree of futures or the oldest tick changes.
 */
final class BranchTicks implements KeptTicks {
    private final PastReader timeline;
    private final Line line;

    /** By their first ticks. */
    private final NavigableMap<Long, CopiedTicks> copies;

    private final Map<Long, DenseCopy.Reader> readers = new HashMap<>();

    /** The ticks that were made or resimulated last. */
    private Map<Long, FrozenImage> images = Map.of();

    BranchTicks(PastReader timeline, InputLog input, Future branch) {
        this.timeline = timeline;
        copies = copiesLeadingTo(branch);
        line = new Line(input, true);
        addTicks(timeline.ticks(), copies.firstKey());
        copies.forEach((first, copy) -> addTicks(copy.ticks(), copies.higherKey(first)));
        line.path().follow(branch.copy.head());
    }

    private static NavigableMap<Long, CopiedTicks> copiesLeadingTo(Future branch) {
        NavigableMap<Long, CopiedTicks> copies = new TreeMap<>();
        for (Future future = branch; future != null; future = future.parent) {
            copies.putIfAbsent(future.copy.first(), future.copy);
        }
        return copies;
    }

    private void addTicks(Ticks ticks, @Nullable Long before) {
        line.ticks().addAll(ticks, 0, before == null ? ticks.size() : ticks.floor(before - 1) + 1);
    }

    boolean isStill(Future branch) {
        return copies.equals(copiesLeadingTo(branch))
                && line.ticks().oldest()
                        == Math.min(copies.firstKey(), timeline.ticks().oldest());
    }

    @Override
    public Line line() {
        return line;
    }

    @Override
    public Rows page(Table table, int index, long tick) {
        return tick < copies.firstKey()
                ? timeline.page(table, index, tick)
                : imageAt(tick).page(table, index);
    }

    /** A branch has no index of its changes, so each of its own ticks may be one. */
    @Override
    public long[] changes(Table table, int entity, long from, long to) {
        long fork = copies.firstKey();
        LongArrayList found = new LongArrayList(
                from < fork ? timeline.changes(table, entity, from, Math.min(to, fork - 1)) : new long[0]);
        Ticks ticks = line.ticks();
        for (int index = ticks.floor(Math.max(from, fork) - 1) + 1; index <= ticks.floor(to); index++) {
            found.add(ticks.tick(index));
        }
        return found.toLongArray();
    }

    @Override
    public FrozenImage imageAt(long tick) {
        Map.Entry<Long, CopiedTicks> holder = copies.floorEntry(tick);
        if (holder == null) {
            return timeline.imageAt(tick);
        } else if (images.containsKey(tick)) {
            return images.get(tick);
        }
        if (holder.getValue().states() instanceof DenseCopy dense) {
            DenseCopy.Reader reader = readers.computeIfAbsent(holder.getKey(), first -> dense.reader());
            images = Map.of(tick, reader.imageAt(holder.getValue().ticks().floor(tick)));
        } else {
            NavigableMap<Long, CopiedStates> states = new TreeMap<>();
            copies.forEach((first, copy) -> states.put(first, copy.states()));
            images = timeline.runBranch(line, states, tick);
        }
        return requireNonNull(images.get(tick));
    }
}
