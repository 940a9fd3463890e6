package dev.offstage.history;

import static java.util.Objects.requireNonNull;

import dev.offstage.OffstageException;
import dev.offstage.core.Difference;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.input.InputEntry;
import dev.offstage.core.internal.input.InputPath;
import dev.offstage.core.internal.inspect.PartIndex;
import dev.offstage.history.internal.query.FollowedState;
import dev.offstage.history.internal.query.KeptState;
import dev.offstage.history.internal.query.KeptTicks;
import dev.offstage.history.internal.query.Lifetimes;
import dev.offstage.history.internal.ticks.Ticks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about one line of history, by stable id and for the dead too. Asking leaves the world and the timeline
 * where they are. Get it from {@link Timeline#past}, and use it on the world's thread, between ticks. It follows its line as
 * that grows and is trimmed, and holds on to what it has read of one tick.
 *
 * <p>A value is named by an entity's stable id and a {@link Value#path() path}. The stable id 0 stands for the state outside
 * entities, and the empty path for all of an entity. A single tick has to be kept, and a range, earlier tick first, is cut to those that
 * are. Every refusal is an {@link OffstageException}. With {@link History.Builder#runAgain()}, history has to resimulate
 * the ticks that are asked about.
 *
 * <p>A path begins with a part of the entity: a component, as in {@code Health.hp}, {@code Bag.items[2].name} or
 * {@code Stock.counts[iron]}; an alarm, as in {@code alarm 'raid'.due}; a gauge, as in {@code gauge 'hunger'.value} or
 * {@code .rate}; or its place, as in {@code place.room}, {@code place.x} and {@code place.y}.
 */
public final class Past {
    /** How many kept ticks of a range are read at a time, so that a search which ends early reads little. */
    private static final int BATCH = 1024;

    private final Kernel kernel;
    private final Supplier<KeptTicks> source;

    /** The tick that was read last, and the input that had led to its record. */
    private @Nullable KeptState recent;

    private @Nullable InputEntry recentHead;

    Past(Kernel kernel, Supplier<KeptTicks> source) {
        this.kernel = kernel;
        this.source = source;
    }

    /** The first tick that is kept. */
    public long oldest() {
        return source.get().ticks().oldest();
    }

    /** The last tick that is kept. */
    public long newest() {
        return source.get().ticks().newest();
    }

    /**
     * The last kept tick at or before any tick, moved by a number of kept ticks, back if that is negative. It stops at
     * either end. Not every tick is kept where the game {@link Simulation#advance advanced} without recording.
     */
    public long keptTick(long tick, int steps) {
        return source.get().ticks().beside(tick, steps);
    }

    /** The stable ids of the entities that lived at a tick, in order. */
    public long[] entities(long tick) {
        return state(tick).entities();
    }

    /** The same for those that lived at any time from one kept tick to another, even if only between two records. */
    public long[] entities(long from, long to) {
        requireOrder(from, to);
        long end = state(to).nextStableId();
        KeptState first = state(from);
        return LongStream.concat(Arrays.stream(first.entities()), LongStream.range(first.nextStableId(), end))
                .toArray();
    }

    /** The same for those that had a part at a tick, such as {@code "Health"} or {@code "alarm 'raid'"}. */
    public long[] entitiesWith(String part, long tick) {
        return state(tick).entitiesWith(ValuePath.partOf(part, kernel.parts().ofEntities()));
    }

    /** The name of every part that an entity can have, and how many had it at a tick. */
    public SortedMap<String, Integer> parts(long tick) {
        KeptState state = state(tick);
        SortedMap<String, Integer> counts = new TreeMap<>();
        kernel.parts().ofEntities().forEach(part -> counts.put(part.name(), state.count(part)));
        return counts;
    }

    /** The stable id of the last entity that had been created by a tick, or 0. They are handed out in order. */
    public long lastStableId(long tick) {
        return state(tick).nextStableId() - 1;
    }

    /** Whether an entity lived at a tick. */
    public boolean isAlive(long stableId, long tick) {
        return stableId > 0 && state(tick).entity(stableId) >= 0;
    }

    /** The first kept tick by which an entity had been created. Empty if it never was, or that is the oldest. */
    public OptionalLong created(long stableId) {
        return lifetimes().created(stableId);
    }

    /** The first kept tick by which an entity had been deleted. Empty if it never was, or that is the oldest. */
    public OptionalLong deleted(long stableId) {
        return lifetimes().deleted(stableId);
    }

    /**
     * A value at a tick, with all that is in it.
     *
     * @throws OffstageException if the world has no such part, or the part no such field
     */
    public Value value(long stableId, String path, long tick) {
        return pathOf(stableId, path).read(state(tick));
    }

    /**
     * As {@link #value}, but quick however much it holds. It has its own children, but an object among or below those is
     * looked into only while that adds fewer than about {@code most} values in all. The text of any other ends in {@code
     * " ..."}. With 0, an entity has its parts and their fields, and of its place only the room.
     */
    public Value outline(long stableId, String path, long tick, int most) {
        return pathOf(stableId, path).read(state(tick), most);
    }

    /** A value on the first kept tick of a range, and on each later one on which it is another. */
    public NavigableMap<Long, Value> values(long stableId, String path, long from, long to) {
        NavigableMap<Long, Value> values = new TreeMap<>();
        follow(stableId, path, from, to, (tick, value) -> values.put(tick, value) == null);
        return values;
    }

    /**
     * The first kept tick of a range on which a value passes a test. The test also sees a value that does not {@link
     * Value#exists exist}, and sees each change once.
     */
    public OptionalLong first(long stableId, String path, long from, long to, Predicate<Value> test) {
        return follow(stableId, path, from, to, (tick, value) -> !test.test(value));
    }

    /** Hands over each change, and returns the tick at which the visitor declines to go on. */
    private OptionalLong follow(long stableId, String path, long from, long to, BiPredicate<Long, Value> goesOn) {
        requireOrder(from, to);
        KeptTicks kept = source.get();
        Ticks ticks = kept.ticks();
        ValuePath wanted = pathOf(stableId, path);
        long tick = from <= ticks.oldest() ? ticks.oldest() : after(ticks, from - 1);
        long end = to < ticks.oldest() ? Long.MIN_VALUE : ticks.beside(to, 0);
        int entity = tick <= end && stableId != 0 ? findBetween(stableId, tick, end) : -1;
        if (entity < 0 && end == ticks.newest()) {
            requireHandedOut(stableId);
        }
        Value last = null;
        while (tick <= end) {
            long batchEnd = Math.min(end, ticks.beside(tick, BATCH));
            FollowedState state = new FollowedState(kernel, kept, tick, batchEnd, stableId, entity);
            while (tick <= batchEnd) {
                state.moveTo(tick);
                Value value = wanted.read(state);
                if (!value.equals(last) && !goesOn.test(tick, value)) {
                    return OptionalLong.of(tick);
                }
                last = value;
                tick = value.exists() && wanted.followsClock() ? after(ticks, tick) : state.nextChange();
            }
            tick = after(ticks, batchEnd);
        }
        return OptionalLong.empty();
    }

    private static void requireOrder(long from, long to) {
        if (from > to) {
            throw new OffstageException(
                    "The range is from tick " + from + " to tick " + to + ". Give the earlier one first.");
        }
    }

    /** An Artemis id in the place of a stable one would otherwise get the answer that nothing had happened. */
    private void requireHandedOut(long stableId) {
        long last = lastStableId(newest());
        if (stableId > last) {
            throw new OffstageException("No entity has had the stable id " + stableId + ": the last is " + last
                    + ". If that is an Artemis id, give simulation.stableId(entity) instead.");
        }
    }

    private static long after(Ticks ticks, long tick) {
        return tick < ticks.newest() ? ticks.beside(tick, 1) : Long.MAX_VALUE;
    }

    /** The Artemis id of an entity that lives on any kept tick of a range, or -1. */
    private int findBetween(long stableId, long first, long last) {
        if (stableId < state(first).nextStableId()) {
            return state(first).entity(stableId);
        } else if (stableId >= state(last).nextStableId()) {
            return -1;
        }
        return state(created(stableId).orElse(last)).entity(stableId);
    }

    /** The {@link Simulation#digest} that the world had at a tick. Peers can compare it for a tick that is confirmed. */
    public long digest(long tick) {
        KeptTicks kept = source.get();
        kept.line().indexOf(tick);
        return kernel.engine().digestOf(kept.imageAt(tick));
    }

    /**
     * The commands of a range of ticks, in the order in which they applied. Those between ticks are of the tick before. One
     * of over 4 KiB from before the first record, such as builds a level, is listed by its class, with a null command.
     */
    public List<Cause> commands(long from, long to) {
        requireOrder(from, to);
        KeptTicks kept = source.get();
        long first = Math.max(from, kept.ticks().oldest());
        long last = Math.min(to, kept.ticks().newest());
        InputPath path = kept.line().path();
        List<Cause> commands = new ArrayList<>();
        if (first <= last) {
            // The path may begin with an entry of the first tick, and the last tick's edits may lie behind its record.
            List<InputEntry> entries = new ArrayList<>(List.of(path.at(first - 1)));
            entries.addAll(path.between(first - 1, last + 1));
            entries.removeIf(entry -> entry.tick() < first || entry.tick() > last);
            entries.forEach(entry ->
                    entry.commands().forEach(command -> commands.add(Tracer.of(entry.tick(), command))));
        }
        return commands;
    }

    /**
     * Resimulates a tick, and lists each change to a value in order, with its cause. For the empty path, it lists who
     * created and who deleted the entity, with its outline. If the ticks before it were not recorded, they are part of it.
     *
     * <p>If the tick comes out otherwise than it was recorded, anywhere in the world, the last entry is {@link
     * Cause.Kind#UNEXPLAINED} and leads to the recorded value. A write that leaves the value as it is cannot be seen.
     *
     * <p>Under an invocation strategy of the game's own, systems are named if running them in order gives the recorded
     * result. Otherwise they appear as one writer.
     *
     * @throws OffstageException if the tick is the oldest, so that there is none to run from, or no entity has had the id
     */
    public List<Write> why(long stableId, String path, long tick) {
        state(tick);
        if (stableId != 0 && stableId > lastStableId(tick)) {
            requireHandedOut(stableId);
        }
        if (tick == oldest()) {
            throw new OffstageException("Tick " + tick + " is the oldest that is kept, so it cannot be run again. Ask"
                    + " about a later one, or let history keep more.");
        }
        WriteFinder finder = new WriteFinder(kernel, stableId, pathOf(stableId, path), path.isEmpty() && stableId != 0);
        trace(keptTick(tick, -1), tick, finder);
        return finder.writesLeadingTo(state(tick));
    }

    /**
     * Resimulates the ticks after one kept tick, up to another, and takes them back. The listener is called once at the
     * start, and then after each turn of anything that can write the world. It may read the world, which is in the middle
     * of a tick then, but must change nothing and ask history nothing.
     *
     * <p>If the result differs from the record, the world is given the record for a last call, which is {@link
     * Cause.Kind#UNEXPLAINED}.
     *
     * @return those differences, with the record on the right
     */
    public List<Difference> trace(long from, long to, Consumer<Cause> listener) {
        KeptTicks kept = source.get();
        kept.line().indexOf(from);
        kept.line().indexOf(to);
        requireOrder(from, to);
        return new Tracer(kernel, kept, from, to, requireNonNull(listener)).run();
    }

    private ValuePath pathOf(long stableId, String path) {
        PartIndex parts = kernel.parts();
        return new ValuePath(stableId, path, stableId == 0 ? parts.outsideEntities() : parts.ofEntities());
    }

    private Lifetimes lifetimes() {
        KeptTicks kept = source.get();
        return new Lifetimes(kernel, kept, state(kept.ticks().beside(recent == null ? newest() : recent.tick(), 0)));
    }

    @SuppressWarnings("ReferenceEquality")
    private KeptState state(long tick) {
        KeptTicks kept = source.get();
        kept.line().indexOf(tick);
        if (recent == null
                || recent.tick() != tick
                || recentHead != kept.line().path().at(tick)) {
            recent = new KeptState(kernel, kept, tick);
            recentHead = kept.line().path().at(tick);
        }
        return recent;
    }
}
