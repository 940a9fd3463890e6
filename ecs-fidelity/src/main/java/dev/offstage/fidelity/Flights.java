package dev.offstage.fidelity;

import com.artemis.BaseSystem;
import com.artemis.annotations.SkipWire;
import com.artemis.utils.IntBag;
import dev.offstage.OffstageException;
import dev.offstage.fidelity.motion.Body;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Launches entities, and says where they are and where they arrive, with the same results at every level. Inject it
 * like any system, and use it on the world's thread, during a tick or between ticks.
 *
 * <p>Misuse is refused with an {@link OffstageException} before anything changes: an unknown room, a dead entity, one
 * that is not flying, or a body with a number that is not finite.
 */
@SkipWire
public final class Flights extends BaseSystem {
    private static final int MAX_PREDICTION = 1 << 20;

    private final Body scratch = new Body();
    private @Nullable Stage stage;

    Flights() {}

    @Override
    protected void initialize() {
        setEnabled(false);
    }

    private Stage stage() {
        if (stage == null) {
            stage = world.getSystem(Rooms.class).stage();
        }
        return stage;
    }

    @Override
    protected void processSystem() {}

    /** Launches an entity with no limit on its life. */
    public void launch(int entity, int room, Body body) {
        launchUntil(entity, room, body, Flight.NEVER);
    }

    /**
     * Puts an entity in flight from a copy of {@code body}, wherever it was before. It takes its first step in the next
     * movement phase.
     *
     * @param lifetime how many steps it may take, 1 or more, before it expires
     */
    public void launch(int entity, int room, Body body, int lifetime) {
        if (lifetime < 1) {
            throw new OffstageException("A lifetime must be 1 tick or more, not " + lifetime + ".");
        }
        launchUntil(entity, room, body, stage().now() + lifetime);
    }

    /** Gives a flight a new velocity in the motion's units, where it is now. Its lifetime runs on. */
    public void push(int entity, double vx, double vy) {
        push(entity, body(entity, scratch).velocity(vx, vy));
    }

    /** Gives a flight a whole new state in its room. Its lifetime runs on. */
    public void push(int entity, Body body) {
        Flight flight = require(entity);
        stage().movement.anchor(entity, flight, stage().graph.require(flight.room), checked(body));
    }

    /** Ends a flight and keeps the entity, as a resident of the room that it is in. */
    public void land(int entity) {
        world.getSystem(Rooms.class).join(entity, require(entity).room);
    }

    /** Whether the entity is alive and has a flight, at rest or not. Safe for any {@code int}. */
    public boolean isFlying(int entity) {
        return stage().flight(entity) != null;
    }

    /** Fills {@code out} with a room's flights in stable-id order, and returns it. */
    public IntBag in(int room, IntBag out) {
        return stage().roster.list(stage().graph.require(room), false, out);
    }

    /**
     * Writes a flight's present state into {@code out}, and returns it. That is free in a room with physics, and takes
     * up to 256 steps in an abstract one.
     */
    public Body body(int entity, Body out) {
        Flight flight = require(entity);
        return stage().legs.body(flight, stage().graph.require(flight.room), stage().now(), out);
    }

    /**
     * As {@link #body(int, Body)}, with the position moved towards a neighbouring tick's, for drawing. Looking ahead
     * takes one more step and stops short at a portal or an edge; looking back steps the leg again from its start.
     *
     * @param offset in ticks, from -1 to 1. To draw in step with a playhead, pass {@code playhead.alpha() - 1}.
     */
    public Body body(int entity, double offset, Body out) {
        if (!(offset >= -1 && offset <= 1)) {
            throw new OffstageException("The share of a tick must be from -1 to 1, not " + offset + ".");
        }
        Flight flight = require(entity);
        body(entity, out);
        if (offset != 0 && !flight.resting) {
            stage().legs.moveBy(out, flight, stage().graph.require(flight.room), stage().now(), offset);
        }
        return out;
    }

    /** Follows a launch made now, through portals and edges, to its first sensor or other end. Changes nothing. */
    public Prediction predict(int room, Body body, int maxTicks) {
        return predict(room, body, maxTicks, recipient -> true);
    }

    /**
     * As {@link #predict(int, Body, int)}, flying on through the recipients that {@code accepts} turns down.
     *
     * @param maxTicks from 1 to 1,048,576
     */
    public Prediction predict(int room, Body body, int maxTicks, IntPredicate accepts) {
        if (maxTicks < 1 || maxTicks > MAX_PREDICTION) {
            throw new OffstageException("A prediction takes 1 to " + MAX_PREDICTION + " ticks, not " + maxTicks + ".");
        }
        return Prediction.of(stage(), flyable(room), checked(body), maxTicks, accepts);
    }

    /** Adds game logic for the ends of legs. Listeners run in the order of these calls. */
    public void onArrival(ArrivalListener listener) {
        stage().arrivals.addListener(Objects.requireNonNull(listener, "listener"));
    }

    /** Adds game logic for collisions, in rooms that have them. Listeners run in the order of these calls. */
    public void onCollision(CollisionListener listener) {
        stage().collisions.addListener(Objects.requireNonNull(listener, "listener"));
    }

    /** The counters as they stand. */
    public Counters counters() {
        return new Counters(stage());
    }

    /** Forgets every remembered leg and layout. At any moment, that changes nothing but speed. */
    public void clearMemo() {
        stage().legs.memo.clear();
        stage().layouts.clear();
    }

    private void launchUntil(int entity, int room, Body body, long expires) {
        stage().requireMember(entity, "launch");
        RoomNode node = flyable(room);
        checked(body);
        if (stage().roster.roomOf(entity) != null) {
            stage().residents.remove(entity);
        }
        Flight flight = stage().flights.create(entity);
        flight.expires = expires;
        flight.arriving = false;
        stage().movement.anchor(entity, flight, node, body);
        stage().roster.add(entity, node, true);
        stage().facets.update(entity);
    }

    private RoomNode flyable(int room) {
        RoomNode node = stage().graph.require(room);
        if (stage().motion == Stage.NoMotion.INSTANCE) {
            throw new OffstageException(
                    "Nothing can fly without a motion. Give one to Fidelity.builder().motion(...).");
        }
        return node;
    }

    private Flight require(int entity) {
        Flight flight = stage().flight(entity);
        if (flight == null) {
            throw new OffstageException(
                    "Entity " + entity + " is not flying. Launch it, or check Flights.isFlying first.");
        }
        return flight;
    }

    private static Body checked(Body body) {
        if (!Double.isFinite(body.x + body.y + body.vx + body.vy + body.radius) || body.radius < 0) {
            throw new OffstageException("A body needs finite numbers and a radius of 0 or more, but is " + body + ".");
        }
        return body;
    }
}
