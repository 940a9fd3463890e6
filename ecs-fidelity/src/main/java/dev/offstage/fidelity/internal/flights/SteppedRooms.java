package dev.offstage.fidelity.internal.flights;

import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/** The rooms whose bodies are stepped on every tick: those with physics, and those that are edited too often to look up. */
public final class SteppedRooms {
    /** A tick of a flight in a stepped room costs about as much as this many steps of a probe, which run back to back. */
    private static final int PROBE_STEPS_PER_TICK = 4;

    /** Anchoring a flight anew and looking its leg up cost about as much as stepping it for this many ticks. */
    private static final int TICKS_PER_ANCHOR = 8;

    private final FlightStore store;
    private final FlightClock clock;
    private final RoomGraph graph;
    private final Roster roster;
    private final Legs legs;
    private final Schedule schedule;
    private final Launches launches;
    private final FlightReadAhead readAhead;
    private final List<RoomNode> rooms = new ArrayList<>();
    private final Body body = new Body();

    public SteppedRooms(
            FlightStore store,
            FlightClock clock,
            RoomGraph graph,
            Roster roster,
            Legs legs,
            Schedule schedule,
            Launches launches,
            FlightReadAhead readAhead) {
        this.store = store;
        this.clock = clock;
        this.graph = graph;
        this.roster = roster;
        this.legs = legs;
        this.schedule = schedule;
        this.launches = launches;
        this.readAhead = readAhead;
    }

    /** Starts stepping a room that now needs it. One that no longer does is found by the next movement phase. */
    public void reconsider(RoomNode node) {
        if (!node.isStepped() && needsSteps(node)) {
            graph.setStepped(node, true);
            rooms.add(node);
        }
    }

    /** Before a motion's layout changes: brings its flights up to now under the old one, and anchors them there. */
    public void beforeEdit(RoomNode node, int motion) {
        IntArrayList flights = roster.flights(node);
        int anchored = 0;
        long wasted = 0;
        for (int i = 0; i < flights.size(); i++) {
            int entity = flights.getInt(i);
            if (store.isFlying(entity) && store.motion(entity) == motion) {
                wasted += Math.max(0, Math.min(Legs.HORIZON, store.due(entity) - clock.now()));
                launches.anchor(entity, node, legs.bodyForAnchor(store.loosen(entity), node, clock.now(), body), false);
                anchored++;
            }
        }
        if (anchored > 0 && node.lastEdit != clock.ticksRun()) {
            noteEdit(node, (int) (wasted / anchored));
        }
    }

    /**
     * Steps a room whose edits follow each other so closely that this is cheaper than probing after each.
     *
     * @param wastedSteps how far ahead its flights' legs had been worked out, on average
     */
    private void noteEdit(RoomNode node, int wastedSteps) {
        if (!node.isStepped()) {
            node.wastedSteps = wastedSteps;
        }
        int breakEven = TICKS_PER_ANCHOR + node.wastedSteps / PROBE_STEPS_PER_TICK;
        if (node.lastEdit > clock.ticksRun() - breakEven) {
            node.churnUntil = clock.ticksRun() + breakEven;
            reconsider(node);
        }
        node.lastEdit = clock.ticksRun();
    }

    boolean hasFlights() {
        for (int i = 0; i < rooms.size(); i++) {
            if (!roster.flights(rooms.get(i)).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    public List<RoomNode> rooms() {
        return rooms;
    }

    void step(long now) {
        int kept = 0;
        for (int i = 0; i < rooms.size(); i++) {
            RoomNode node = rooms.get(i);
            if (needsSteps(node)) {
                rooms.set(kept++, node);
            } else {
                putToSleep(node);
            }
        }
        while (rooms.size() > kept) {
            rooms.remove(rooms.size() - 1);
        }
        for (int i = 0; i < kept; i++) {
            step(rooms.get(i), now);
        }
    }

    private boolean needsSteps(RoomNode node) {
        return !node.isRemoved()
                && (node.level != Level.ABSTRACT || node.collisions || clock.ticksRun() < node.churnUntil);
    }

    private void step(RoomNode node, long now) {
        IntArrayList flights = roster.flights(node);
        readAhead.beforeStepping(flights);
        for (int i = 0; i < flights.size(); i++) {
            FlightState flight = store.loosen(flights.getInt(i));
            if (!flight.resting && legs.step(flight, node, now)) {
                schedule.add(flights.getInt(i), flight, now);
            }
        }
    }

    private void putToSleep(RoomNode node) {
        IntArrayList flights = roster.flights(node);
        for (int i = 0; i < flights.size(); i++) {
            store.planLater(flights.getInt(i));
        }
        graph.setStepped(node, false);
    }
}
