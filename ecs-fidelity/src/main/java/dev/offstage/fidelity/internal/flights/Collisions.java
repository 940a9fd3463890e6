package dev.offstage.fidelity.internal.flights;

import com.artemis.utils.IntBag;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.fidelity.CollisionListener;
import dev.offstage.fidelity.internal.memo.Motions;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Resolves flights of one motion that overlap after movement, in rooms with collisions, pair by pair in stable-id order. */
public final class Collisions {

    private final FlightStore store;
    private final Roster roster;
    private final Legs legs;
    private final Launches launches;
    private final Motions motions;
    private final Trace trace;
    private final List<CollisionListener> listeners = new ArrayList<>();
    private final IntComparator byRoomAndLeft = this::compare;
    private final Body first = new Body();
    private final Body second = new Body();

    // A flight's rank is its index here, in stable-id order.
    private final IntBag flights = new IntBag();
    private final List<Body> bodies = new ArrayList<>();
    private final IntArrayList rooms = new IntArrayList();
    private final IntArrayList ranksByLeft = new IntArrayList();
    private final LongArrayList overlaps = new LongArrayList();
    private final IntArrayList collided = new IntArrayList();

    public Collisions(FlightStore store, Roster roster, Legs legs, Launches launches, Motions motions, Trace trace) {
        this.trace = trace;
        this.store = store;
        this.roster = roster;
        this.legs = legs;
        this.launches = launches;
        this.motions = motions;
    }

    public void addListener(CollisionListener listener) {
        listeners.add(listener);
    }

    void resolve(List<RoomNode> stepped, long now) {
        collided.clear();
        gather(stepped, now);
        findOverlaps();
        for (int i = 0; i < overlaps.size(); i++) {
            int a = (int) (overlaps.getLong(i) >>> 32);
            int b = (int) overlaps.getLong(i);
            int motion = store.motion(flights.get(a));
            if (motion == store.motion(flights.get(b))
                    && motions.all().get(motion).collide(first.set(bodies.get(a)), second.set(bodies.get(b)))) {
                push(a, first);
                push(b, second);
            }
        }
    }

    void announce() {
        for (int i = 0; i < collided.size(); i += 2) {
            int a = collided.getInt(i);
            int b = collided.getInt(i + 1);
            trace.begin(Trace.Writer.COLLISION, "collision", a, b);
            for (int j = 0; j < listeners.size() && store.isFlying(a) && store.isFlying(b); j++) {
                listeners.get(j).collided(a, b);
            }
        }
    }

    private void gather(List<RoomNode> stepped, long now) {
        flights.setSize(0);
        for (int i = 0; i < stepped.size(); i++) {
            RoomNode node = stepped.get(i);
            if (!node.collisions) {
                continue;
            }
            IntArrayList listed = roster.flights(node);
            for (int j = 0; j < listed.size(); j++) {
                if (store.isFlying(listed.getInt(j)) && !store.is(listed.getInt(j), FlightStore.DOOMED)) {
                    flights.add(listed.getInt(j));
                }
            }
        }
        roster.sort(flights);
        rooms.clear();
        ranksByLeft.clear();
        for (int rank = 0; rank < flights.size(); rank++) {
            if (rank == bodies.size()) {
                bodies.add(new Body());
            }
            legs.body(store.loosen(flights.get(rank)), room(rank), now, bodies.get(rank));
            rooms.add(room(rank).entity);
            ranksByLeft.add(rank);
        }
    }

    private void findOverlaps() {
        overlaps.clear();
        int[] order = ranksByLeft.elements();
        IntArrays.quickSort(order, 0, flights.size(), byRoomAndLeft);
        for (int i = 0; i < flights.size(); i++) {
            Body a = bodies.get(order[i]);
            for (int j = i + 1; j < flights.size() && rooms.getInt(order[j]) == rooms.getInt(order[i]); j++) {
                Body b = bodies.get(order[j]);
                if (b.x - b.radius > a.x + a.radius) {
                    break;
                }
                double reach = a.radius + b.radius;
                if ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) <= reach * reach) {
                    overlaps.add((long) Math.min(order[i], order[j]) << 32 | Math.max(order[i], order[j]));
                }
            }
        }
        LongArrays.quickSort(overlaps.elements(), 0, overlaps.size());
    }

    private int compare(int a, int b) {
        int byRoom = Integer.compare(rooms.getInt(a), rooms.getInt(b));
        return byRoom != 0
                ? byRoom
                : Double.compare(bodies.get(a).x - bodies.get(a).radius, bodies.get(b).x - bodies.get(b).radius);
    }

    private void push(int rank, Body after) {
        collided.add(flights.get(rank));
        if (!after.sameAs(bodies.get(rank))) {
            bodies.get(rank).set(after);
            launches.anchor(flights.get(rank), room(rank), after, false);
        }
    }

    private RoomNode room(int rank) {
        return Objects.requireNonNull(roster.roomOf(flights.get(rank)));
    }
}
