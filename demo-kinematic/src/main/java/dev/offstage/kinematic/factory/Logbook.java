package dev.offstage.kinematic.factory;

import com.artemis.Aspect;
import com.artemis.World;
import com.artemis.utils.BitVector;
import dev.offstage.core.Simulation;
import dev.offstage.fidelity.Arrival;
import dev.offstage.fidelity.Flights;
import dev.offstage.fidelity.Level;
import dev.offstage.fidelity.Rooms;
import dev.offstage.history.Timeline;
import dev.offstage.history.playback.EventLog;
import dev.offstage.kinematic.view.Render;
import java.util.BitSet;

/**
 * What happened on each tick that history keeps, so that a room's past has its sparks and sounds even if it was abstract
 * at the time. An event's channel is its room, and its value the kind of resource. A large world logs the happenings of
 * the watched rooms as it plays, and those of the others when their past is {@linkplain #lookInto looked into}.
 */
public final class Logbook {
    /** Places are kept to the pixel. */
    private static final float GRID = 1;

    /** The past is looked into in blocks of so many ticks. */
    private static final int BLOCK_TICKS = 512;

    private final Rooms rooms;
    private final Simulation simulation;
    /** The blocks whose ticks have had the happenings of every room logged. */
    private final BitSet complete = new BitSet();

    private final EventLog<Happening> happenings;
    private final EventLog<Happening> traffic;
    private boolean logging = true;
    private boolean watchedOnly;

    Logbook(World world, Timeline timeline) {
        rooms = world.getSystem(Rooms.class);
        simulation = world.getSystem(Simulation.class);
        // What is in a real room. Every launch and delivery asks, and these bits stay in the cache.
        BitVector drawn = world.getAspectSubscriptionManager()
                .get(Aspect.all(Render.class))
                .getActiveEntityIds();
        happenings = EventLog.of(timeline, Happening.class, GRID);
        traffic = EventLog.of(timeline, Happening.class, GRID);
        world.getSystem(ResourceSystem.class)
                .listen(
                        (what, kind, room, machine, x, y) -> {
                            if (!logging
                                    || (watchedOnly
                                            && rooms.level(room) != Level.REAL
                                            && !simulation.isResimulating())) {
                                return;
                            }
                            switch (what) {
                                case LAUNCHED -> happenings.log(what, room, machine, kind, 0, 0);
                                case DELIVERED, SPLATTED, TELEPORTED -> happenings.log(what, room, -1, kind, x, y);
                                default -> {}
                            }
                        },
                        machine -> logging
                                && happenings.acceptsEvents()
                                && (!watchedOnly || drawn.get(machine) || simulation.isResimulating()));
        world.getSystem(Flights.class).onArrival(arrival -> {
            boolean travels = arrival.kind() == Arrival.Kind.CROSSED || arrival.kind() == Arrival.Kind.PORTAL;
            if (logging && travels && traffic.acceptsEvents() && arrival.fromRoom() != arrival.room()) {
                traffic.log(Happening.CROSSED, arrival.room(), arrival.fromRoom(), (int) arrival.cargo(), 0, 0);
            }
        });
    }

    void setWatchedOnly(boolean watchedOnly) {
        this.watchedOnly = watchedOnly;
    }

    /** Makes sure that the ticks around one have the happenings of every room, when they are next read. */
    public void lookInto(long tick) {
        int block = (int) (tick / BLOCK_TICKS);
        if (watchedOnly && !complete.get(block)) {
            complete.set(block);
            happenings.logAgain((long) block * BLOCK_TICKS, (block + 1L) * BLOCK_TICKS - 1);
        }
    }

    /** New ticks have taken the place of those from this one on. */
    public void replacedFrom(long tick) {
        int block = (int) (tick / BLOCK_TICKS);
        complete.clear(block, Math.max(block, complete.length()));
    }

    /** Turned off for ticks that get no record of their own, whose events would all land on the next that does. */
    void setLogging(boolean logging) {
        this.logging = logging;
    }

    /** Launches, whose subject is the machine; and deliveries, splats and exits from portals, which have a place. */
    public EventLog<Happening> happenings() {
        return happenings;
    }

    /** Each resource that came into a room, over an edge or through a portal. The subject is the room that it left. */
    public EventLog<Happening> traffic() {
        return traffic;
    }
}
