package dev.offstage.fidelity.internal.walkers;

import com.artemis.ComponentMapper;
import com.artemis.World;
import dev.offstage.core.ChangeMarks;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.Kernel;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.fidelity.walking.WalkEvent;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Tells the game what has happened to walkers, in stable-id order. What happens while it does waits for the next tick. */
public final class WalkEvents {
    private static final WalkEvent[] EVENTS = WalkEvent.values();
    private static final int ENTERED = 1 << numberOf(WalkEvent.ENTERED);

    private final Simulation simulation;
    private final ComponentMapper<Walk> walks;
    private final ChangeMarks marks;
    private final Trace trace;
    private final IntComparator byStableId;
    private final IntConsumer[][] listeners = new IntConsumer[EVENTS.length][0];

    /** Those who may have news, some perhaps twice. */
    private final IntArrayList waiting = new IntArrayList();

    /** Those whose news is being told, and by entity what is left of it. */
    private final IntArrayList telling = new IntArrayList();

    private byte[] untold = {};

    public WalkEvents(World world) {
        simulation = world.getSystem(Simulation.class);
        walks = world.getMapper(Walk.class);
        marks = simulation.marks(Walk.class);
        trace = world.getSystem(Kernel.class).trace();
        byStableId = (a, b) -> Long.compare(simulation.stableId(a), simulation.stableId(b));
    }

    public void addListener(WalkEvent event, IntConsumer listener) {
        IntConsumer[] more = Arrays.copyOf(listeners[numberOf(event)], listeners[numberOf(event)].length + 1);
        more[more.length - 1] = listener;
        listeners[numberOf(event)] = more;
    }

    public boolean isWaiting() {
        return !waiting.isEmpty();
    }

    public void tell() {
        if (waiting.isEmpty()) {
            return;
        }
        gather();
        for (int i = 0; i < telling.size(); i++) {
            int entity = telling.getInt(i);
            while (untold[entity] != 0) {
                int event = Integer.numberOfTrailingZeros(untold[entity]);
                trace.begin(Trace.Writer.WALK, EVENTS[event], entity, -1);
                for (IntConsumer listener : listeners[event]) {
                    if ((untold[entity] & 1 << event) != 0 && simulation.isAlive(entity)) {
                        listener.accept(entity);
                    }
                }
                untold[entity] &= (byte) ~(1 << event);
            }
        }
    }

    boolean isHeard(WalkEvent event) {
        return listeners[numberOf(event)].length > 0;
    }

    /** The caller marks the component. */
    void add(int entity, Walk walk, WalkEvent event) {
        walk.news |= 1 << numberOf(event);
        waiting.add(entity);
    }

    /** Drops the news of a walk that the game has replaced. That it went through a door is still true. */
    void withdraw(int entity, Walk walk) {
        walk.news &= ENTERED;
        if (entity < untold.length) {
            untold[entity] &= (byte) ENTERED;
        }
    }

    /** Drops all news of an entity that has lost its place. */
    void forget(int entity) {
        if (entity < untold.length) {
            untold[entity] = 0;
        }
    }

    void update(int entity, Walk walk) {
        if (walk.news != 0) {
            waiting.add(entity);
        }
    }

    /** These numbers are in saves, so a new event goes last. */
    @SuppressWarnings("EnumOrdinal")
    private static int numberOf(WalkEvent event) {
        return event.ordinal();
    }

    private void gather() {
        telling.clear();
        for (int i = 0; i < waiting.size(); i++) {
            int entity = waiting.getInt(i);
            Walk walk = simulation.isAlive(entity) && walks.has(entity) ? walks.get(entity) : null;
            if (walk != null && walk.news != 0) {
                untold = entity < untold.length ? untold : Arrays.copyOf(untold, entity + entity / 2 + 1);
                untold[entity] = (byte) walk.news;
                walk.news = 0;
                marks.mark(entity);
                telling.add(entity);
            }
        }
        waiting.clear();
        IntArrays.quickSort(telling.elements(), 0, telling.size(), byStableId);
    }
}
