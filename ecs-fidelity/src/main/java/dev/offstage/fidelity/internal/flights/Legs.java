package dev.offstage.fidelity.internal.flights;

import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.internal.memo.LegMemo;
import dev.offstage.fidelity.internal.memo.Periods;
import dev.offstage.fidelity.internal.memo.Stepper;
import dev.offstage.fidelity.internal.rooms.RoomGraph;
import dev.offstage.fidelity.internal.rooms.RoomNode;
import dev.offstage.fidelity.motion.Body;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;

/** Works out one flight's leg, by stepping or from the memo. It changes only derived state. */
public final class Legs {
    /** The most ticks in a leg. It bounds the cost of a probe and of rebuilding a body. */
    static final int HORIZON = 256;

    private final RoomGraph graph;
    private final Stepper stepper;
    private final LegMemo memo;
    private final Leg leg = new Leg();
    private final LegEnd end = new LegEnd();
    private final Body anchor = new Body();

    public Legs(RoomGraph graph, Stepper stepper, LegMemo memo) {
        this.graph = graph;
        this.stepper = stepper;
        this.memo = memo;
    }

    /** Where a flight is at {@code now}, at any level. */
    public Body body(FlightState flight, RoomNode node, long now, Body out) {
        if (flight.resting) {
            return flight.readAnchor(out);
        }
        stepTo(flight, node, now);
        if (node.isStepped() && flight.due != FlightState.WOKEN) {
            keep(flight);
        }
        return out.set(leg.body);
    }

    /**
     * As {@link #body}, for a flight that is about to be anchored there. Doors open on a rhythm and so do machines, so in an
     * abstract room the same part of a leg tends to come up again, and is remembered as a leg with that limit.
     */
    Body bodyForAnchor(FlightState flight, RoomNode node, long now, Body out) {
        int ticks = (int) Math.min(HORIZON, now - flight.tick);
        if (flight.resting || node.isStepped() || ticks <= 0) {
            return body(flight, node, now, out);
        }
        long layout = node.layoutIndex(flight.motion);
        if (!memo.find(layout, flight.readAnchor(anchor), ticks, flight.tick, leg)) {
            stepTo(flight, node, now);
            memo.offer(layout, anchor, ticks, flight.tick, leg);
        }
        return out.set(leg.body);
    }

    /**
     * Moves a flight's body by a share of the step after {@code now}, up to whatever it would meet, or back by a share of
     * the step before. A leg that has only just begun has no step before, so its first is drawn out backwards.
     */
    public void moveBy(Body body, FlightState flight, RoomNode node, long now, double offset) {
        boolean back = offset < 0 && flight.tick < now;
        leg.restart();
        if (back) {
            flight.readAnchor(leg.body);
            stepper.run(flight.motion, node.layout(flight.motion), leg, flight.tick, (int)
                    Math.min(HORIZON, now - 1 - flight.tick));
        } else {
            leg.body.set(body);
            stepper.run(flight.motion, node.layout(flight.motion), leg, now, 1);
        }
        double share = back ? -offset : offset;
        body.at(body.x + (leg.body.x - body.x) * share, body.y + (leg.body.y - body.y) * share);
    }

    /** Fills {@code out} with x and y of a flight's anchor, and of each step of its leg but the one that ends it. */
    public void trace(FlightState flight, RoomNode node, DoubleArrayList out) {
        out.clear();
        flight.readAnchor(leg.body);
        leg.restart();
        for (int limit = limit(flight); leg.ending == Leg.OPEN && leg.ticks < limit; ) {
            out.add(leg.body.x);
            out.add(leg.body.y);
            stepper.run(flight.motion, node.layout(flight.motion), leg, flight.tick, leg.ticks + 1);
        }
    }

    /** Counts a leg that a course knew as one found in the memo. */
    void countHit() {
        memo.countHit();
    }

    /** Finds the end of the leg, in the memo or else by a probe that goes on from what has been stepped, and returns its tick. */
    long lookUp(FlightState flight, RoomNode node) {
        int limit = limit(flight);
        if (!memo.find(node.layoutIndex(flight.motion), flight.readAnchor(anchor), limit, flight.tick, leg)) {
            flight.readLeg(leg);
            stepper.run(flight.motion, node.layout(flight.motion), leg, flight.tick, limit);
            memo.offer(node.layoutIndex(flight.motion), anchor, limit, flight.tick, leg);
        }
        flight.writeLeg(leg);
        return flight.tick + leg.ticks;
    }

    /** Stores the leg that has been looked up from a course's start in the course. Returns false if shots may differ there. */
    boolean teach(Course course, FlightState flight) {
        flight.readLeg(leg);
        if (course.isLast() || !isAlwaysTheSame(course.room)) {
            return false;
        }
        RoomNode to = end.route(graph, course.room, leg);
        course.learn(leg.ticks, end.kind, end.slot(), end.recipient, to, leg.body);
        return true;
    }

    /** Copies what is known of one flight's leg to another, and returns the other. */
    FlightState copyLeg(FlightState from, FlightState to) {
        from.readLeg(leg);
        to.writeLeg(leg);
        return to;
    }

    /** The whole leg of a flight that is due, in a buffer that the next call reuses. */
    Leg whole(FlightState flight, RoomNode node) {
        if (flight.legTicks == 0 && !flight.resting) {
            lookUp(flight, node); // it has left a course on the way
        }
        flight.readLeg(leg);
        return leg;
    }

    /** Steps a live body up to {@code now}, never reading the memo, and returns whether its leg has ended. */
    boolean step(FlightState flight, RoomNode node, long now) {
        int limit = limit(flight);
        stepTo(flight, node, now);
        keep(flight);
        if (leg.ending == Leg.OPEN && leg.ticks < limit) {
            return false;
        }
        memo.offer(node.layoutIndex(flight.motion), flight.readAnchor(anchor), limit, flight.tick, leg);
        return true;
    }

    /** False for a leg that met a periodic obstacle, or passed a dead recipient, which a rewind could bring back. */
    private boolean isAlwaysTheSame(RoomNode node) {
        return memo.isEnabled()
                && leg.periods == Periods.NONE
                && leg.ending != Leg.RESTED
                && (node.boundTo(leg.ending) == 0 || graph.recipient(node, leg.ending) >= 0);
    }

    private void stepTo(FlightState flight, RoomNode node, long now) {
        int ticks = (int) Math.min(HORIZON, now - flight.tick);
        if (flight.due == 0 && flight.legTicks <= ticks) {
            flight.readLeg(leg);
        } else {
            flight.readAnchor(leg.body);
            leg.restart();
        }
        stepper.run(flight.motion, node.layout(flight.motion), leg, flight.tick, ticks);
    }

    private void keep(FlightState flight) {
        flight.due = 0;
        flight.writeLeg(leg);
    }

    /** A leg also ends with the flight's life, so that even then the body's place is known without a step. */
    static int limit(FlightState flight) {
        return (int) Math.max(1, Math.min(HORIZON, flight.expires - flight.tick));
    }
}
