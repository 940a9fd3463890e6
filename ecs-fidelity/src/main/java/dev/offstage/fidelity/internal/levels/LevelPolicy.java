package dev.offstage.fidelity.internal.levels;

import com.artemis.utils.IntBag;
import dev.offstage.core.Simulation;
import dev.offstage.core.internal.tick.Scheduled;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.LevelListener;
import dev.offstage.fidelity.internal.flights.FlightClock;
import dev.offstage.fidelity.internal.flights.SteppedRooms;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Chooses each room's level from the focus, pins and collisions, and applies it between ticks. */
public final class LevelPolicy {

    /** A room whose level has been set, and which has yet to get its new facets. */
    private record Change(RoomNode node, Level from, Level to, IntBag entities) {}

    private final Simulation simulation;
    private final FlightClock clock;
    private final Focus focus;
    private final Surroundings surroundings;
    private final Roster roster;
    private final SteppedRooms stepped;
    private final Facets facets;
    private final List<LevelListener> listeners = new ArrayList<>();

    /** The rooms whose level may have to change, besides those in or near the focus. */
    private final Set<RoomNode> toReview = new LinkedHashSet<>();

    private final Queue<Change> changes = new ArrayDeque<>();
    /** While only some rooms are rewound: their levels, in place of what the focus and the pins say. */
    private @Nullable Map<RoomNode, Level> imposed;

    private boolean focusMoved;
    private boolean applying;
    private boolean suspended;
    private boolean silent;

    public LevelPolicy(
            Simulation simulation,
            FlightClock clock,
            Focus focus,
            Surroundings surroundings,
            Roster roster,
            SteppedRooms stepped,
            Facets facets) {
        this.simulation = simulation;
        this.clock = clock;
        this.focus = focus;
        this.surroundings = surroundings;
        this.roster = roster;
        this.stepped = stepped;
        this.facets = facets;
    }

    public void addListener(LevelListener listener) {
        listeners.add(listener);
    }

    /** Makes changes wait, as a restore begins. */
    public void suspend() {
        suspended = true;
    }

    /** Applies the levels that the rooms of a restored world are to have. */
    public void resume() {
        suspended = false;
        focus.restored();
        catchUp();
    }

    public void roomRemoved(RoomNode node) {
        if (!simulation.isResimulating()) { // the player has chosen the focus since this first happened
            focus.roomRemoved(node);
        }
        graphChanged();
    }

    /**
     * Keeps a resimulation that will be discarded from leaving a trace in the focus, the pins or the levels. Returns the
     * action for when the world is back. Listeners hear nothing meanwhile.
     */
    public Runnable setAside(Collection<RoomNode> rooms) {
        Runnable focusBefore = focus.remember();
        LongConsumer claimsBefore = surroundings.remember();
        Map<String, Level> levels = new HashMap<>();
        rooms.stream().filter(node -> node.level != Level.ABSTRACT).forEach(node -> levels.put(node.name, node.level));
        long start = clock.ticksRun();
        boolean wasSilent = silent;
        boolean moved = focusMoved;
        List<Change> unfinished = List.copyOf(changes); // left by a listener that threw
        changes.clear();
        silent = true;
        return () -> {
            try {
                focusBefore.run();
                claimsBefore.accept(clock.ticksRun() - start);
                focusMoved = moved;
                toReview.clear();
                for (RoomNode node : rooms) {
                    Level level = levels.getOrDefault(node.name, Level.ABSTRACT);
                    if (node.level != level) {
                        setLevel(node, level);
                    }
                    if (choose(node) != level) {
                        toReview.add(node);
                    }
                }
                while (!changes.isEmpty()) {
                    finish(changes.remove());
                }
                unfinished.forEach(change -> rooms.stream()
                        .filter(node -> node.name.equals(change.node.name))
                        .forEach(node -> changes.add(new Change(node, change.from, change.to, change.entities))));
            } finally {
                silent = wasSilent;
            }
        };
    }

    public void focus(List<RoomNode> rooms) {
        focus.set(rooms);
        focusMoved = true;
        applyUnlessBusy();
    }

    /** Holds a room at a level, or lets it go with null. */
    public void pin(RoomNode node, @Nullable Level level) {
        focus.pin(node, level);
        review(node);
    }

    /** The same for every room, whatever its own pin. */
    public void pinAll(@Nullable Level level, Collection<RoomNode> rooms) {
        if (focus.pinAll(level)) {
            rooms.stream().sorted(RoomNode.BY_AGE).forEach(toReview::add);
        }
        applyUnlessBusy();
    }

    /** The ways between rooms changed. A world is built in many such steps, so this waits for the end of a tick. */
    public void graphChanged() {
        focusMoved |= surroundings.reachesNeighbours();
    }

    /** Applies a change that concerns one room: at once between ticks, and otherwise after the tick or restore. */
    public void review(RoomNode node) {
        focusMoved |= focus.contains(node);
        if (choose(node) != node.level) {
            toReview.add(node);
        }
        applyUnlessBusy();
    }

    /** The next tick after which a level may change: 0 for the very next, and {@link Scheduled#NEVER} for none. */
    public long nextDue() {
        if (focusMoved || !toReview.isEmpty() || !changes.isEmpty()) {
            return 0;
        }
        long lapse = surroundings.nextLapse();
        return lapse == Scheduled.NEVER ? lapse : simulation.tick() + Math.max(0, lapse - clock.ticksRun());
    }

    /** Applies what was put off. */
    public void catchUp() {
        applying = true;
        try {
            focusMoved |= surroundings.isLingerOver(clock.ticksRun());
            while (focusMoved || !toReview.isEmpty() || !changes.isEmpty()) {
                setLevels();
                while (!changes.isEmpty()) {
                    finish(changes.remove());
                }
            }
        } finally {
            applying = false;
        }
    }

    /** Sets the new levels and releases facets. Attaching waits until all rooms have, so that fewer outside ids are in use at once. */
    private void setLevels() {
        if (focusMoved) {
            focusMoved = false;
            surroundings.weigh(focus.rooms(), clock.ticksRun(), toReview);
        }
        // One at a time, because a hook may add to them, or throw.
        while (!toReview.isEmpty()) {
            RoomNode node = toReview.iterator().next();
            toReview.remove(node);
            if (!node.isRemoved() && choose(node) != node.level) {
                setLevel(node, choose(node));
            }
        }
    }

    private void applyUnlessBusy() {
        if (!applying && !(suspended && simulation.isRestoring()) && !simulation.isTicking()) {
            catchUp();
        }
    }

    private Level choose(RoomNode node) {
        Level level = wanted(node);
        return node.collisions && level == Level.ABSTRACT ? Level.PHYSICS : level;
    }

    /** A room's level, unless its collisions ask for more. */
    Level wanted(RoomNode node) {
        if (imposed != null) {
            return imposed.getOrDefault(node, Level.ABSTRACT);
        }
        Level pin = focus.pinOf(node);
        return pin != null ? pin : surroundings.levelOf(node, clock.ticksRun());
    }

    /** Has these rooms take these levels and all others be abstract, or with null ends that, at the next catching up. */
    void impose(@Nullable Map<RoomNode, Level> levels, Collection<RoomNode> affected) {
        imposed = levels;
        toReview.addAll(affected);
        focusMoved = true;
    }

    private void setLevel(RoomNode node, Level level) {
        IntBag entities = new IntBag();
        if (facets.differ(node.level, level)) {
            entities.add(node.entity);
            entities.addAll(roster.list(node, true, new IntBag()));
        }
        changes.add(new Change(node, node.level, level, entities));
        node.level = level;
        stepped.reconsider(node);
        for (int i = 0; i < entities.size(); i++) {
            facets.releaseUnwanted(entities.get(i));
        }
    }

    private void finish(Change change) {
        for (int i = 0; i < change.entities().size(); i++) {
            facets.update(change.entities().get(i));
        }
        for (int i = 0; i < listeners.size() && !silent && !change.node().isRemoved(); i++) {
            listeners.get(i).levelChanged(change.node().entity, change.from(), change.to());
        }
    }
}
