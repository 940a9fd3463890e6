package dev.offstage.fidelity;

import com.artemis.utils.IntBag;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Resolves flights that overlap after movement, in rooms with collisions, pair by pair in stable-id order. */
final class Collisions {
    private final Stage stage;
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

    Collisions(Stage stage) {
        this.stage = stage;
    }

    void addListener(CollisionListener listener) {
        listeners.add(listener);
    }

    void resolve(List<RoomNode> stepped, long now) {
        collided.clear();
        gather(stepped, now);
        findOverlaps();
        for (int i = 0; i < overlaps.size(); i++) {
            int a = (int) (overlaps.getLong(i) >>> 32);
            int b = (int) overlaps.getLong(i);
            if (stage.motion.collide(first.set(bodies.get(a)), second.set(bodies.get(b)))) {
                push(a, first);
                push(b, second);
            }
        }
    }

    void announce() {
        for (int i = 0; i < collided.size(); i += 2) {
            int a = collided.getInt(i);
            int b = collided.getInt(i + 1);
            for (int j = 0; j < listeners.size() && stage.flight(a) != null && stage.flight(b) != null; j++) {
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
            IntArrayList listed = stage.roster.flights(node);
            for (int j = 0; j < listed.size(); j++) {
                int entity = listed.getInt(j);
                Flight flight = stage.flight(entity);
                if (flight != null && !(flight.arriving && flight.doomed)) {
                    flights.add(entity);
                }
            }
        }
        stage.roster.sort(flights);
        rooms.clear();
        ranksByLeft.clear();
        for (int rank = 0; rank < flights.size(); rank++) {
            if (rank == bodies.size()) {
                bodies.add(new Body());
            }
            Flight flight = stage.flights.get(flights.get(rank));
            stage.legs.body(flight, node(flight.room), now, bodies.get(rank));
            rooms.add(flight.room);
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
        int entity = flights.get(rank);
        collided.add(entity);
        if (!after.sameAs(bodies.get(rank))) {
            bodies.get(rank).set(after);
            stage.movement.anchor(entity, stage.flights.get(entity), node(rooms.getInt(rank)), after);
        }
    }

    private RoomNode node(int room) {
        return Objects.requireNonNull(stage.graph.find(room));
    }
}
