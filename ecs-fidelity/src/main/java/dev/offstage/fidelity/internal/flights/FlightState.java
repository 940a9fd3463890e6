package dev.offstage.fidelity.internal.flights;

import dev.offstage.fidelity.internal.memo.Leg;
import dev.offstage.fidelity.motion.Body;

/**
 * A flight that is on no course: its anchor, its expiry, and its leg as far as that is known, which is up to now in a
 * stepped room. It is all primitives, so that a step fetches one object, and it is reused once its flight is over.
 */
public final class FlightState {
    /** In place of a due tick: it has woken, and its leg is about to be ended. */
    static final long WOKEN = -1;

    /** The entity of its room. */
    public int room;

    /** The index of its motion. */
    public int motion;

    /** The tick of its anchor. */
    public long tick;

    /** {@code Scheduled.NEVER} for a flight with no limit on its life. */
    public long expires;

    public boolean resting;

    /** The tick on which its leg ends, or 0 while that is not known. */
    long due;

    /** Steps taken from the anchor; at 0 the rest of the leg means nothing. */
    int legTicks;

    private double x;
    private double y;
    private double vx;
    private double vy;
    private double radius;
    private long data;

    int legEnding;
    private long legPeriods;
    private double legX;
    private double legY;
    private double legVx;
    private double legVy;
    private double legRadius;
    private long legData;

    FlightState() {}

    /** Begins a leg. It tells nobody: that is for {@link Launches}. */
    public void anchor(int inRoom, long atTick, Body body, boolean atRest) {
        room = inRoom;
        tick = atTick;
        resting = atRest;
        x = body.x;
        y = body.y;
        vx = body.vx;
        vy = body.vy;
        radius = body.radius;
        data = body.data;
        forgetLeg();
    }

    public Body readAnchor(Body out) {
        return out.at(x, y).velocity(vx, vy).radius(radius).data(data);
    }

    void forgetLeg() {
        due = 0;
        legTicks = 0;
    }

    void readLeg(Leg out) {
        if (legTicks == 0) {
            readAnchor(out.body);
            out.restart();
        } else {
            out.body.at(legX, legY).velocity(legVx, legVy).radius(legRadius).data(legData);
            out.ticks = legTicks;
            out.ending = legEnding;
            out.periods = legPeriods;
        }
    }

    void writeLeg(Leg leg) {
        legX = leg.body.x;
        legY = leg.body.y;
        legVx = leg.body.vx;
        legVy = leg.body.vy;
        legRadius = leg.body.radius;
        legData = leg.body.data;
        legTicks = leg.ticks;
        legEnding = leg.ending;
        legPeriods = leg.periods;
    }

    /** Reads a field from each of its cache lines. The result means nothing. */
    long touch() {
        return tick + Double.doubleToRawLongBits(radius) + legData + legEnding;
    }
}
