package dev.offstage.fidelity.internal.flights;

import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.fidelity.CollisionListener;
import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.internal.memo.Motions;
import dev.offstage.fidelity.internal.memo.Stepper;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Resolves flights of one motion that touch, in rooms with collisions. First come the pairs that have passed through each other in
 * this tick, in the order in which they touched, and then those that overlap after movement, in stable-id order.
 */
public final class Collisions {
    private final FlightStore store;
    private final Roster roster;
    private final Legs legs;
    private final Launches launches;
    private final Motions motions;
    private final Stepper stepper;
    private final Predicate<String> atTickEnd;
    private final Trace trace;
    private final List<CollisionListener> listeners = new ArrayList<>();
    private final Contacts contacts = new Contacts();
    private final Body first = new Body();
    private final Body second = new Body();
    private final Body touching = new Body();
    private final Leg step = new Leg();

    // Before this tick's movement, in the rooms that are swept: each flight's index in the two lists, its body and its
    // room.
    private final Int2IntMap starts = new Int2IntOpenHashMap();
    private final List<Body> startBodies = new ArrayList<>();
    private final IntArrayList startRooms = new IntArrayList();

    /** A flight's rank is its index here, in stable-id order, and that of its circle. */
    private final IntBag flights = new IntBag();

    /** The ranks of those that a passing pair has turned back, so that the rest of their line was never flown. */
    private final BitSet turned = new BitSet();

    /** The pairs of ranks that collided. */
    private final LongArrayList collided = new LongArrayList();

    /** Why this tick has gone without collisions, if it has. */
    private @Nullable OffstageException refusal;

    /** {@code atTickEnd} chooses, by name, the rooms in which flights collide only where they overlap after movement. */
    public Collisions(
            FlightStore store,
            Roster roster,
            Legs legs,
            Launches launches,
            Motions motions,
            Stepper stepper,
            Predicate<String> atTickEnd,
            Trace trace) {
        this.store = store;
        this.roster = roster;
        this.legs = legs;
        this.launches = launches;
        this.motions = motions;
        this.stepper = stepper;
        this.atTickEnd = atTickEnd;
        this.trace = trace;
        starts.defaultReturnValue(-1);
    }

    public void addListener(CollisionListener listener) {
        listeners.add(listener);
    }

    /** Notes where flights are before they move to the tick {@code now}. */
    void beforeStep(List<RoomNode> stepped, long now) {
        starts.clear();
        startRooms.clear();
        for (int i = 0; i < stepped.size(); i++) {
            RoomNode node = stepped.get(i);
            if (!node.collisions || node.isRemoved() || atTickEnd.test(node.name)) {
                continue;
            }
            IntArrayList listed = roster.flights(node);
            for (int j = 0; j < listed.size(); j++) {
                if (startRooms.size() == startBodies.size()) {
                    startBodies.add(new Body());
                }
                legs.body(store.loosen(listed.getInt(j)), node, now - 1, startBodies.get(startRooms.size()));
                starts.put(listed.getInt(j), startRooms.size());
                startRooms.add(node.entity);
            }
        }
    }

    void resolve(List<RoomNode> stepped, long now) {
        collided.clear();
        refusal = null;
        gather(stepped);
        if (flights.size() < 2) {
            return;
        }
        roster.sort(flights);
        for (int rank = 0; rank < flights.size(); rank++) {
            read(rank, now);
        }
        if (!contacts.find(flights.size())) {
            refusal = new OffstageException(
                    "More than " + Contacts.MAX_PAIRS + " pairs of flights touch each other, so this"
                            + " tick ran without collisions. Launch fewer from one place, or switch collisions off in such a room.");
            return;
        }
        turned.clear();
        for (int i = 0; i < contacts.byTime.size(); i++) {
            int index = contacts.byTime.getInt(i);
            resolvePass(contacts.passes.getLong(index), contacts.times.getDouble(index));
        }
        for (int i = 0; i < contacts.overlaps.size(); i++) {
            resolveOverlap(contacts.overlaps.getLong(i));
        }
        if (!contacts.passes.isEmpty()) {
            LongArrays.quickSort(collided.elements(), 0, collided.size());
        }
    }

    void announce() {
        for (int i = 0; i < collided.size(); i++) {
            int a = flights.get(Contacts.first(collided.getLong(i)));
            int b = flights.get(Contacts.second(collided.getLong(i)));
            trace.begin(Trace.Writer.COLLISION, "collision", a, b);
            for (int j = 0; j < listeners.size() && store.isFlying(a) && store.isFlying(b); j++) {
                listeners.get(j).collided(a, b);
            }
        }
    }

    /** Runs once the tick is over, so that a game which catches the refusal has lost no alarm or arrival to it. */
    public void refuseCrowding() {
        if (refusal != null) {
            throw refusal;
        }
    }

    private void gather(List<RoomNode> stepped) {
        flights.setSize(0);
        for (int i = 0; i < stepped.size(); i++) {
            if (stepped.get(i).collisions) {
                IntArrayList listed = roster.flights(stepped.get(i));
                for (int j = 0; j < listed.size(); j++) {
                    if (store.isFlying(listed.getInt(j))
                            && (!store.is(listed.getInt(j), FlightStore.DOOMED)
                                    || starts.containsKey(listed.getInt(j)))) {
                        flights.add(listed.getInt(j));
                    }
                }
            }
        }
    }

    private void read(int rank, long now) {
        Contacts.Circle circle = contacts.circle(rank);
        RoomNode room = room(rank);
        FlightState flight = store.loosen(flights.get(rank));
        legs.body(flight, room, now, circle.body);
        circle.room = room.entity;
        circle.doomed = store.is(flights.get(rank), FlightStore.DOOMED);
        int start = starts.get(flights.get(rank));
        circle.swept = start >= 0 && startRooms.getInt(start) == room.entity;
        if (circle.swept) {
            circle.fromX = startBodies.get(start).x;
            circle.fromY = startBodies.get(start).y;
        }
        if (circle.swept && flight.tick == now) {
            // Its leg has ended. If its last step does not lead to where it is, it has been through a portal.
            step.body.set(startBodies.get(start));
            step.restart();
            stepper.run(flight.motion, room.layout(flight.motion), step, now - 1, 1);
            circle.swept = step.body.x == circle.body.x && step.body.y == circle.body.y;
        }
    }

    /** The motion gets the two where they touched. One that it changes goes on from there in the next tick. */
    private void resolvePass(long pair, double time) {
        int a = Contacts.first(pair);
        int b = Contacts.second(pair);
        if (turned.get(a) || turned.get(b)) {
            return;
        }
        contacts.circle(a).at(time, first);
        contacts.circle(b).at(time, second);
        if (collide(pair)) {
            turned.set(a, !first.sameAs(contacts.circle(a).at(time, touching)));
            turned.set(b, !second.sameAs(contacts.circle(b).at(time, touching)));
            push(a, turned.get(a) ? first : contacts.circle(a).body);
            push(b, turned.get(b) ? second : contacts.circle(b).body);
        }
    }

    private void resolveOverlap(long pair) {
        int a = Contacts.first(pair);
        int b = Contacts.second(pair);
        first.set(contacts.circle(a).body);
        second.set(contacts.circle(b).body);
        if ((!(turned.get(a) || turned.get(b)) || Contacts.overlap(first, second)) && collide(pair)) {
            push(a, first);
            push(b, second);
        }
    }

    private boolean collide(long pair) {
        int motion = store.motion(flights.get(Contacts.first(pair)));
        boolean hit = motion == store.motion(flights.get(Contacts.second(pair)))
                && motions.all().get(motion).collide(first, second);
        if (hit) {
            collided.add(pair);
        }
        return hit;
    }

    private void push(int rank, Body after) {
        Body body = contacts.circle(rank).body;
        if (!after.sameAs(body) && !contacts.circle(rank).doomed) {
            body.set(after);
            launches.anchor(flights.get(rank), room(rank), after, false);
        }
    }

    private RoomNode room(int rank) {
        return Objects.requireNonNull(roster.roomOf(flights.get(rank)));
    }
}
