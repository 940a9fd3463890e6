package dev.offstage.fidelity;

import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.internal.memo.LegMemo;
import dev.offstage.fidelity.internal.memo.Stepper;
import dev.offstage.fidelity.motion.Body;
import dev.offstage.fidelity.motion.Motion;

/** Works out one flight's leg, by stepping or from the memo. It changes only derived state. */
final class Legs {
    /** The most ticks in a leg. It bounds the cost of a probe and of rebuilding a body. */
    static final int HORIZON = 256;

    final Stepper stepper;
    final LegMemo memo;
    private final Leg leg = new Leg();
    private final Body anchor = new Body();

    Legs(Motion<?> motion, int memoCapacity) {
        stepper = new Stepper(motion);
        memo = new LegMemo(memoCapacity);
    }

    /** Tells the memo that {@link #lookUp} is about to be called for this flight. */
    void expect(Flight flight, RoomNode node) {
        memo.expect(node.layoutIndex, flight.readAnchor(anchor), limit(flight));
    }

    /** Finds the end of the leg, in the memo or else by a probe, and returns its tick. */
    long lookUp(Flight flight, RoomNode node) {
        int limit = limit(flight);
        if (!memo.find(node.layoutIndex, flight.readAnchor(anchor), limit, flight.tick, leg)) {
            flight.readLeg(leg);
            stepper.run(node.layout, leg, flight.tick, limit);
            memo.offer(node.layoutIndex, anchor, limit, flight.tick, leg);
        }
        flight.writeLeg(leg);
        return flight.tick + leg.ticks;
    }

    /** Steps a live body up to {@code now}, never reading the memo, and returns whether its leg has ended. */
    boolean step(Flight flight, RoomNode node, long now) {
        int limit = limit(flight);
        stepTo(flight, node, now);
        keep(flight);
        if (leg.ending == Leg.OPEN && leg.ticks < limit) {
            return false;
        }
        memo.offer(node.layoutIndex, flight.readAnchor(anchor), limit, flight.tick, leg);
        return true;
    }

    /** Where a flight is at {@code now}, at any level. */
    Body body(Flight flight, RoomNode node, long now, Body out) {
        if (flight.resting) {
            return flight.readAnchor(out);
        }
        stepTo(flight, node, now);
        if (node.stepped && flight.due != Flight.WOKEN) {
            keep(flight);
        }
        return out.set(leg.body);
    }

    /**
     * Moves a flight's body by a share of the step after {@code now}, up to whatever it would meet, or back by a share of
     * the step before. A leg that has only just begun has no step before, so its first is drawn out backwards.
     */
    void moveBy(Body body, Flight flight, RoomNode node, long now, double offset) {
        boolean back = offset < 0 && flight.tick < now;
        leg.restart();
        if (back) {
            flight.readAnchor(leg.body);
            stepper.run(node.layout, leg, flight.tick, (int) Math.min(HORIZON, now - 1 - flight.tick));
        } else {
            leg.body.set(body);
            stepper.run(node.layout, leg, now, 1);
        }
        double share = back ? -offset : offset;
        body.at(body.x + (leg.body.x - body.x) * share, body.y + (leg.body.y - body.y) * share);
    }

    private void stepTo(Flight flight, RoomNode node, long now) {
        int ticks = (int) Math.min(HORIZON, now - flight.tick);
        if (flight.due == 0 && flight.legTicks <= ticks) {
            flight.readLeg(leg);
        } else {
            flight.readAnchor(leg.body);
            leg.restart();
        }
        stepper.run(node.layout, leg, flight.tick, ticks);
    }

    private void keep(Flight flight) {
        flight.due = 0;
        flight.writeLeg(leg);
    }

    /** A leg also ends with the flight's life, so that even then the body's place is known without a step. */
    private static int limit(Flight flight) {
        return (int) Math.max(1, Math.min(HORIZON, flight.expires - flight.tick));
    }
}
