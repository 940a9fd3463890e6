package dev.offstage.fidelity.internal.flights;

import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.core.internal.trace.Trace;
import dev.offstage.fidelity.Arrival.Kind;
import dev.offstage.fidelity.CollisionListener;
import dev.offstage.fidelity.internal.memo.Motions;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.internal.rooms.Roster;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Resolves flights of one motion that touch, in rooms with collisions. First come the pairs that have passed through each other in
 * this tick, in the order in which they touched, and then those that overlap after movement, in stable-id order.
 *
 * <p>A flight that has left by an edge or a portal has two circles, one on each side.
 */
public final class Collisions {
    private final FlightStore store;
    private final Roster roster;
    private final Legs legs;
    private final Launches launches;
    private final Motions motions;
    private final Starts starts;
    private final Arrivals arrivals;
    private final Trace trace;
    private final List<CollisionListener> listeners = new ArrayList<>();
    private final Contacts contacts = new Contacts();
    private final Body first = new Body();
    private final Body second = new Body();
    private final Body touching = new Body();

    /** A flight's rank is its index here, in stable-id order. Circles are in the same order. */
    private final IntBag flights = new IntBag();

    /** The ranks of those that a passing pair has turned back, so that the rest of their line was never flown. */
    private final BitSet turned = new BitSet();

    /** The pairs of ranks that collided. */
    private final LongArrayList collided = new LongArrayList();

    /** Why this tick has gone without collisions, if it has. */
    private @Nullable OffstageException refusal;

    public Collisions(
            FlightStore store,
            Roster roster,
            Legs legs,
            Launches launches,
            Motions motions,
            Starts starts,
            Arrivals arrivals,
            Trace trace) {
        this.store = store;
        this.roster = roster;
        this.legs = legs;
        this.launches = launches;
        this.motions = motions;
        this.starts = starts;
        this.arrivals = arrivals;
        this.trace = trace;
    }

    public void addListener(CollisionListener listener) {
        listeners.add(listener);
    }

    void resolve(List<RoomNode> stepped, long now) {
        collided.clear();
        refusal = null;
        gather(stepped);
        if (flights.size() < 2) {
            return;
        }
        roster.sort(flights);
        contacts.clear();
        for (int rank = 0; rank < flights.size(); rank++) {
            addCircles(rank, now);
        }
        if (!contacts.find()) {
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
            if (i > 0 && collided.getLong(i) == collided.getLong(i - 1)) {
                continue; // They have touched on both sides of an edge or a portal.
            }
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
                                    || starts.of(listed.getInt(j)) != null)) {
                        flights.add(listed.getInt(j));
                    }
                }
            }
        }
        for (int i = 0; !starts.isEmpty() && i < arrivals.count(); i++) {
            LegEnd end = arrivals.pending(i);
            Starts.Start start = starts.of(end.entity);
            if (start != null) {
                start.end = end;
                if (!Objects.requireNonNull(roster.roomOf(end.entity)).collisions) {
                    flights.add(end.entity);
                }
            }
        }
    }

    private void addCircles(int rank, long now) {
        int entity = flights.get(rank);
        RoomNode room = room(rank);
        Starts.Start start = starts.of(entity);
        Kind kind = start == null || start.end == null ? null : start.end.kind;
        Body exit = start != null && (kind == Kind.CROSSED || kind == Kind.PORTAL)
                ? starts.afterStep(entity, start, now)
                : null;
        if (start != null && exit != null && starts.isSwept(start.room)) {
            Contacts.Circle departure = contacts.add(rank, start.room.entity);
            departure.body.set(exit).data =
                    start.body.data; // The motion's note of having left does not hold on the way.
            departure.gone = true;
            departure.comeFrom(start.body.x, start.body.y);
        }
        if (!room.collisions) {
            return;
        }
        Contacts.Circle circle = contacts.add(rank, room.entity);
        legs.body(store.loosen(entity), room, now, circle.body);
        circle.gone = store.is(entity, FlightStore.DOOMED);
        if (start != null && exit == null) {
            circle.comeFrom(start.body.x, start.body.y);
        } else if (start != null && exit != null && kind == Kind.CROSSED && starts.isSwept(room)) {
            circle.comeFrom(circle.body.x - (exit.x - start.body.x), circle.body.y - (exit.y - start.body.y));
            circle.enter(room.place());
        }
    }

    /** The motion gets the two where they touched. One that it changes goes on from there in the next tick. */
    private void resolvePass(long pair, double time) {
        Contacts.Circle a = contacts.circle(Contacts.first(pair));
        Contacts.Circle b = contacts.circle(Contacts.second(pair));
        if (turned.get(a.rank) || turned.get(b.rank)) {
            return;
        }
        a.at(time, first);
        b.at(time, second);
        if (collide(a, b)) {
            turn(a, time, first);
            turn(b, time, second);
        }
    }

    private void turn(Contacts.Circle circle, double time, Body after) {
        if (after.sameAs(circle.at(time, touching))) {
            return;
        }
        turned.set(circle.rank);
        int entity = flights.get(circle.rank);
        if (store.is(entity, FlightStore.DOOMED)) {
            return;
        }
        Starts.Start start = Objects.requireNonNull(starts.of(entity));
        if (start.end != null && start.room.entity == circle.room) {
            start.stoppedShort = true;
            start.end.takeBack(after);
            contacts.keepOnly(circle);
            circle.body.set(after);
            launches.anchor(entity, start.room, after, false);
            if (room(circle.rank) != start.room) {
                launches.enter(entity, start.room);
            }
        } else {
            push(circle, after);
        }
    }

    private void resolveOverlap(long pair) {
        Contacts.Circle a = contacts.circle(Contacts.first(pair));
        Contacts.Circle b = contacts.circle(Contacts.second(pair));
        if (a.gone || b.gone) {
            return;
        }
        first.set(a.body);
        second.set(b.body);
        if ((!(turned.get(a.rank) || turned.get(b.rank)) || Contacts.overlap(first, second)) && collide(a, b)) {
            push(a, first);
            push(b, second);
        }
    }

    private boolean collide(Contacts.Circle a, Contacts.Circle b) {
        int motion = store.motion(flights.get(a.rank));
        boolean hit = motion == store.motion(flights.get(b.rank))
                && motions.all().get(motion).collide(first, second);
        if (hit) {
            collided.add((long) a.rank << 32 | b.rank);
        }
        return hit;
    }

    private void push(Contacts.Circle circle, Body after) {
        if (!after.sameAs(circle.body)) {
            circle.body.set(after);
            launches.anchor(flights.get(circle.rank), room(circle.rank), after, false);
        }
    }

    private RoomNode room(int rank) {
        return Objects.requireNonNull(roster.roomOf(flights.get(rank)));
    }
}
